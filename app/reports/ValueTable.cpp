#include "app/reports/ValueTable.h"

#include "inspector/analysis/text/NumberText.h"
#include "protocol/model/LogKeys.h"

namespace walkerscope {
namespace {

std::string cellText(const std::optional<Value>& value, const FieldInfo& field)
{
    if (!value)
        return {};
    return *value == Value(std::string()) ? "\"\"" : analysis::formatNumber(withName(*value, field.enumerants));
}

/// Returns the fields that the entity or a machine itself has at some tick.
std::vector<FieldId> listedFields(const Recording& recording, EntityId entity)
{
    const std::vector<bool> ofEntity = recording.fieldsOf(entity);
    const std::vector<bool> ofMachines = recording.fieldsOf(noEntity);
    std::set<FieldId> listed;
    for (const FieldInfo& field : recording.fields().all()) {
        const std::vector<bool>& known = field.scope == FieldScope::Machine ? ofMachines : ofEntity;
        if (field.type != FieldType::EventCount && !logKeys::isBookkeeping(field.name) && field.id < known.size() &&
            known[field.id])
            listed.insert(recording.fields().mainField(field).id);
    }
    return {listed.begin(), listed.end()};
}

} // namespace

bool ValueRow::differs() const
{
    const auto known = std::ranges::find_if_not(values, &std::string::empty);
    return std::ranges::any_of(values, [&](const std::string& value) { return !value.empty() && value != *known; });
}

std::string_view ValueRow::textOf(std::size_t machine) const
{
    return values[machine].empty() ? "unknown" : std::string_view(values[machine]);
}

ValueTable::ValueTable(const Recording& recording, const std::string& entity, const std::vector<std::string>& featured,
                       const analysis::Finding* finding)
    : m_recording(recording)
{
    if (const EntityInfo* info = recording.findEntity(entity))
        m_entity = info->id;
    if (finding)
        m_fault.emplace(recording, *finding);
    const auto isFeatured = [&](FieldId id) { return std::ranges::count(featured, recording.fields()[id].name) > 0; };
    m_fields = listedFields(recording, m_entity);
    std::ranges::stable_partition(m_fields, isFeatured);
    const std::size_t machines = recording.machines().size();
    for (const FieldId id : m_fields) {
        const FieldInfo& field = recording.fields()[id];
        m_rows.push_back({field.name, field.unit, std::vector<std::string>(machines),
                          std::vector<ValueRow::Mark>(machines), isFeatured(id)});
        m_formatted.emplace_back(machines);
    }
}

const std::vector<ValueRow>& ValueTable::at(Tick tick)
{
    const std::vector<MachineId> machines = m_recording.machineOrder();
    for (std::size_t column = 0; column < machines.size(); ++column)
        readMachine(column, machines[column], tick);
    return m_rows;
}

void ValueTable::readMachine(std::size_t column, MachineId machine, Tick tick)
{
    const auto frame =
        m_recording.frameAt(machine, tick, {.shapes = false, .shotsAsEntitiesToo = true, .only = m_entity});
    const Entity* copy = frame ? frame->entity(m_entity) : nullptr;
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        const FieldInfo& field = m_recording.fields()[m_fields[index]];
        const bool isMachines = field.scope == FieldScope::Machine;
        std::optional<Value> value;
        if (isMachines && frame)
            value = frame->state.value(field);
        else if (!isMachines && copy)
            value = copy->state.value(field);

        ValueRow& row = m_rows[index];
        std::optional<Value>& formatted = m_formatted[index][column];
        if (!value || !formatted || !identical(*value, *formatted)) {
            row.values[column] = cellText(value, field);
            formatted = value;
        }
        if (!value)
            row.marks[column] = ValueRow::Unknown;
        else if (m_fault && m_fault->isWrong({machine, isMachines ? noEntity : m_entity, field.id}, tick))
            row.marks[column] = ValueRow::Wrong;
        else if (const auto first = std::ranges::find_if_not(row.values, &std::string::empty);
                 first != row.values.end() && *first != row.values[column])
            row.marks[column] = ValueRow::Other;
        else
            row.marks[column] = ValueRow::Plain;
    }
}

} // namespace walkerscope
