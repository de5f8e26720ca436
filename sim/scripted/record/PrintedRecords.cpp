#include "sim/scripted/record/PrintedRecords.h"

#include "protocol/base/Text.h"
#include "protocol/codec/log/LogRecord.h"
#include "protocol/model/Limits.h"
#include "sim/scripted/machine/Machine.h"

namespace walkerscope::sim::scripted {
namespace {

constexpr EntityId firstPrintedEntity = 100'000;

} // namespace

PrintedRecords::PrintedRecords(Machine& machine)
    : m_machine(machine), m_parser(std::make_unique<logs::RecordParser>()),
      m_types(std::make_unique<logs::WatchTypes>(true))
{
}

PrintedRecords::~PrintedRecords() = default;

void PrintedRecords::read(const std::string& line)
{
    const std::size_t start = logs::findRecord(line);
    if (start == std::string::npos)
        return;
    std::vector<std::string> faults;
    try {
        const auto record = m_parser->parse(line, start, m_machine.run().redactor);
        faults = record->faults;
        take(*record);
    } catch (const Error& error) {
        faults.emplace_back(error.what());
    }
    for (const std::string& fault : faults)
        m_machine.log().note(commonEvents.engineWarning, noEntity,
                             Values().add("channel", "SCRIPT").add("message", "A record is faulty: " + fault),
                             m_machine.interpreter().stack().site());
}

/// Finds an entity by its name, or by its RplId, which is how WKS_Record names one.
EntityId PrintedRecords::idOf(const std::string& name)
{
    const EntityStore& entities = m_machine.run().entities;
    if (const EntityId named = entities.find(name); named != noEntity || name.empty())
        return named;
    if (const auto id = parseNumber<EntityId>(name);
        id && *id % rplIdsOfEntity == 0 && entities.contains(*id / rplIdsOfEntity))
        return *id / rplIdsOfEntity;
    auto& known = m_machine.run().printedOnly;
    checkLength(known.size(), walkerscope::limits::listLength, "entities in records");
    return known.try_emplace(name, firstPrintedEntity + known.size()).first->second;
}

void PrintedRecords::setValues(const logs::LogRecord& record, State& state)
{
    for (const logs::StateValue& logged : record.state) {
        if (logged.unreadable)
            continue;
        const logs::Literal literal = logged.literal();
        if (const BuiltinField* field = logged.field()) {
            State& owner = field->info.scope == FieldScope::Machine ? m_own : state;
            field->info.type == FieldType::Text
                ? owner.set(TextField{field->info.id, field->layout.textSlot}, literal.text)
                : owner.setBits(field->info.id, logged.bits);
            continue;
        }
        m_types->learn(literal);
        Values& watches = state.watches();
        const auto value = m_types->valueOf(literal);
        const auto index =
            static_cast<std::size_t>(std::ranges::find(watches, literal.name, &NamedValue::name) - watches.begin());
        checkLength(index, walkerscope::limits::namedValues / 2 - 2, "watches in records");
        if (value && index < watches.size())
            watches[index].value = *value;
        else if (value)
            watches.add(logged.key->name, *value);
    }
}

void PrintedRecords::take(logs::LogRecord& record)
{
    const EntityId entity = idOf(record.entity);
    const EntityId parent = idOf(record.parent.value_or(""));
    m_ownHasChanged = true;
    if (Copy* copy = m_machine.copy(entity)) {
        setValues(record, copy->printed);
        copy->printedParent = record.parent ? parent : copy->printedParent;
        m_machine.copies().noteChanged(*copy);
    } else if (entity == noEntity) {
        setValues(record, m_own);
    } else if (entity >= firstPrintedEntity && record.kind == commonEvents.streamOut) {
        m_entities.erase(entity);
        m_gone.push_back(entity);
    } else if (entity >= firstPrintedEntity) {
        checkLength(m_entities.size(), walkerscope::limits::walkersInFrame / 2, "entities in records");
        auto& [row, hasChanged] = m_entities.try_emplace(entity, Entity{entity, record.entity}, true).first->second;
        setValues(record, row.state);
        row.kind = record.entityKind.empty() ? row.kind : std::string(storedKind(record.entityKind));
        row.parent = record.parent ? parent : row.parent;
        hasChanged = true;
        std::erase(m_gone, entity);
    }
    // Report the line that called the emitter, not a line inside the emitter.
    const auto& frames = m_machine.interpreter().stack().frames();
    const auto caller = std::find_if(frames.rbegin(), frames.rend(), [](const auto& frame) {
        return frame.scope().layer && frame.scope().layer->name() != "WKS_Record";
    });
    const enforce::Site site = caller == frames.rend() ? m_machine.interpreter().stack().site() : caller->site();
    if (record.shape) {
        record.shape->entity = entity;
        record.shape->file = m_machine.run().scripts().nameOf(*site.script);
        record.shape->line = site.line();
        m_shapes.push_back(*record.shape);
    }
    // The run itself records when a scenario's entity is created and removed.
    if (record.kind.empty() || (entity < firstPrintedEntity &&
                                (record.kind == commonEvents.streamIn || record.kind == commonEvents.streamOut)))
        return;
    auto& numbered = m_machine.run().printedEvents;
    const auto cause =
        numbered.find({record.cause.machine.empty() ? record.machine : record.cause.machine, record.cause.counter});
    const bool namesPlace = record.values.find("file") || record.values.find("line");
    const EventId id = m_machine.log().noteAfter(cause == numbered.end() ? m_machine.activity().cause : cause->second,
                                                 EventKind::named(record.kind), entity, std::move(record.values),
                                                 namesPlace ? enforce::Site() : site);
    if (record.id != 0)
        numbered[{record.machine, record.id}] = id;
}

void PrintedRecords::record(Frame& frame, bool whole)
{
    if (std::exchange(m_ownHasChanged, false) || whole) {
        frame.state.watches() = m_own.watches();
        for (const auto& [info, layout] : builtinFields()) {
            if (m_own.knows(info.id))
                frame.state.setBits(info.id, m_own.bits(info.id));
        }
    }
    for (auto& [id, entry] : m_entities) {
        if (std::exchange(entry.second, false) || whole)
            frame.entities.push_back(entry.first);
    }
    std::ranges::copy(std::exchange(m_gone, {}), std::back_inserter(frame.gone));
    frame.shapes = std::exchange(m_shapes, {});
}

} // namespace walkerscope::sim::scripted
