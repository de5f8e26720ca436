#include "protocol/model/FieldTable.h"

#include <algorithm>
#include <tuple>

namespace walkerscope {

std::span<const BuiltinField> builtinFields()
{
    static const BuiltinField rows[] = {
#include "protocol/schema/FieldRows.inc"
    };
    return rows;
}

std::vector<std::string> replicatedSchemaFields()
{
    std::vector<std::string> names;
    for (const BuiltinField& field : builtinFields()) {
        if (field.info.replicated)
            names.push_back(field.info.name);
    }
    return names;
}

FieldTable::FieldTable()
{
    for (const BuiltinField& field : builtinFields())
        intern(field.info);
}

const FieldInfo* FieldTable::find(std::string_view name) const
{
    FieldId first = size();
    for (auto [entry, end] = m_ids.equal_range(std::hash<std::string_view>()(name)); entry != end; ++entry) {
        if (const FieldInfo& field = m_fields[entry->second]; field.name == name && field.type != FieldType::EventCount)
            first = std::min(first, field.id);
    }
    return first == size() ? nullptr : &mainField(m_fields[first]);
}

const FieldInfo& FieldTable::mainField(const FieldInfo& field) const
{
    const auto rank = [](const FieldInfo* of) {
        return std::tuple(of->type == FieldType::Text, of->type == FieldType::Bool, of->id);
    };
    const FieldInfo* main = &m_fields[field.id];
    for (const FieldId other : main->otherTypes)
        main = rank(&m_fields[other]) < rank(main) ? &m_fields[other] : main;
    return *main;
}

const FieldInfo* FieldTable::find(std::string_view name, FieldType type, FieldScope scope) const
{
    for (auto [entry, end] = m_ids.equal_range(std::hash<std::string_view>()(name)); entry != end; ++entry) {
        if (const FieldInfo& field = m_fields[entry->second];
            field.type == type && field.scope == scope && field.name == name)
            return &field;
    }
    return nullptr;
}

FieldId FieldTable::intern(FieldInfo field)
{
    if (const FieldInfo* known = find(field.name, field.type, field.scope))
        return known->id;
    field.id = size();
    field.otherTypes.clear();
    for (auto [entry, end] = m_ids.equal_range(std::hash<std::string_view>()(field.name)); entry != end; ++entry) {
        FieldInfo& other = m_fields[entry->second];
        if (other.id >= builtinFieldCount && other.name == field.name && other.scope == field.scope &&
            other.type != FieldType::EventCount && field.type != FieldType::EventCount) {
            other.otherTypes.push_back(field.id);
            field.otherTypes.push_back(other.id);
        }
    }
    m_ids.emplace(std::hash<std::string_view>()(field.name), field.id);
    return m_fields.emplace_back(std::move(field)).id;
}

void FieldTable::describe(FieldId id, std::string unit, std::vector<std::string> names)
{
    m_fields[id].unit = std::move(unit);
    m_fields[id].enumerants = std::move(names);
}

void FieldTable::changeType(FieldId id, FieldType type)
{
    m_fields[id].type = type;
}

std::vector<std::string> FieldTable::names(FieldScope scope) const
{
    std::vector<std::string> names;
    for (const FieldInfo& field : m_fields) {
        if (field.scope == scope && field.type != FieldType::EventCount)
            names.push_back(field.name);
    }
    return names;
}

} // namespace walkerscope
