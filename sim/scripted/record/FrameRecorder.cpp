// A machine's members as events and frames.

#include "protocol/base/Text.h"
#include "protocol/model/FieldTable.h"
#include "protocol/model/Limits.h"
#include "protocol/model/ServerName.h"
#include "sim/scripted/machine/Machine.h"
#include "sim/scripted/record/Digest.h"
#include "sim/scripted/record/PrintedRecords.h"

#include <fmt/format.h>

namespace walkerscope::sim::scripted {

using enforce::ScriptValue;

namespace {

/// The room that a member's vector and the entity's owner need.
constexpr std::size_t spareWatches = 4;

/// A long text is cut, and ends in a digest of the whole, so that texts which differ still do.
std::string recordedText(const ScriptValue& value)
{
    constexpr std::size_t longest = 500;
    const std::string text = printed(value);
    return text.size() <= longest ? validUtf8(text)
                                  : fmt::format("{} #{:08x}", shortened(text, longest),
                                                static_cast<std::uint32_t>(Random(0, text).next()));
}

void addWatches(Values& watches, const RecordedMember& member, const ScriptValue& value, const MemberState& state)
{
    const enforce::Object* object = value.object();
    const enforce::RunType& type = *member.field->use.type;
    if (value.unknown() || (object && !object->unknownItems.empty()))
        return;
    if (object && object->label.empty()) {
        if (object->container != enforce::Container::None)
            watches.add(member.name + ".count", object->items.size());
        if (state.digest)
            watches.add(member.name + ".digest", static_cast<std::uint32_t>(*state.digest));
    } else if (value.as<enforce::Ref>()) {
        if (type.arguments.empty())
            watches.add(member.name, shown(value));
    } else if (value.as<bool>()) {
        watches.add(member.name, value.toBool());
    } else if (value.as<std::int32_t>()) {
        watches.add(member.name, value.toInt());
    } else if (value.as<float>()) {
        watches.add(member.name, value.toFloat());
    } else if (value.as<Vec3>()) {
        watches.add(member.name, value.toVector());
    } else if (const auto* time = value.as<enforce::Timestamp>()) {
        watches.add(member.name, time->milliseconds);
    } else {
        watches.add(member.name, recordedText(value));
    }
}

/// A value that the field cannot hold leaves it unknown.
void showAs(State& state, std::span<const BuiltinField> fields, const ScriptValue& value)
{
    for (const auto& [info, layout] : value.unknown() ? std::span<const BuiltinField>() : fields) {
        Vec3 vector = value.toVector();
        const std::int64_t whole = value.toInt();
        const bool fits = info.type == FieldType::Enum
                              ? whole >= 0 && whole < std::ssize(info.enumerants)
                              : layout.isSigned || (whole >= 0 && (layout.bits >= 32 || whole >> layout.bits == 0));
        if (fields.size() > 1 && value.as<Vec3>() && info.name.back() >= 'x')
            state.setBits(info.id, toBits(enforce::partOf(vector, info.name.back() - 'x')));
        else if (info.type == FieldType::Text)
            state.set(TextField{info.id, layout.textSlot}, recordedText(value));
        else if (info.type == FieldType::Single && value.isNumber())
            state.setBits(info.id, toBits(value.toFloat()));
        else if (value.isNumber() && (fits || info.type == FieldType::Bool))
            state.setBits(info.id, info.type == FieldType::Bool ? toBits(value.toBool()) : toBits(whole));
    }
}

} // namespace

void Machine::onWrite(enforce::Object& object, const enforce::Field& field, bool changed)
{
    Item* item = itemOf(&object);
    if (item && item->plan && changed && item->plan->memberOfField[field.index] >= 0)
        noteWrite(*item, item->plan->memberOfField[field.index], m_interpreter.site());
}

void Machine::noteWrite(Item& item, std::size_t member, enforce::Site site)
{
    const RecordedMember& recorded = item.plan->members[member];
    const ScriptValue& value = item.object->fields[recorded.field->index];
    MemberState& state = item.members[member];
    if (const auto digest = digestOf(m_run.types, value).value; std::exchange(state.digest, digest) != digest)
        state.changedAt = m_run.now;
    state.wasReceived = false;
    item.copy->hasChanged = true;
    const auto values = [&] { return Values().add("field", recorded.name).add("value", listed({&value, 1})); };
    // A loop's writes are one event, with the last value.
    const std::uint64_t age = m_counter - state.write.event.counter;
    Event* earlier = state.write.site == site && state.write.event && age < m_events.size()
                         ? &m_events[m_events.size() - 1 - age]
                         : nullptr;
    if (earlier && earlier->kind == commonEvents.scriptWrite && earlier->cause == m_activity.cause)
        earlier->values[1] = values()[1];
    else
        noteInStreak(state.write, commonEvents.scriptWrite, item.copy->id, values, site);
}

void Machine::noteDeepWrites()
{
    if (std::exchange(m_changesNoted, m_interpreter.changeCount()) == m_interpreter.changeCount() && m_gone.empty())
        return;
    for (const auto& copy : m_copies) {
        for (std::size_t place = 0; copy && place < copy->objects.size(); ++place) {
            Item& item = copy->item(place);
            for (std::size_t member = 0; member < item.members.size(); ++member) {
                if (!item.plan->members[member].isDeep())
                    continue;
                const Digest now = digestOf(m_run.types, item.object->fields[item.plan->members[member].field->index]);
                if (now.value != item.members[member].digest)
                    noteWrite(item, member, now.changedBy);
            }
        }
    }
}

void Machine::land(Item& item, const Property& property, const ScriptValue& value, const EventId& event)
{
    ScriptValue& held = item.object->fields[property.field->index];
    held = m_interpreter.convert(value, {property.field->use.type, true});
    item.object->written[property.field->index] = true;
    if (property.member < 0)
        return;
    MemberState& state = item.members[property.member];
    state.digest = digestOf(m_run.types, held).value;
    state.write = {.event = event};
    state.changedAt = m_run.now;
    state.wasReceived = true;
    item.copy->hasChanged = true;
}

void Machine::recordMembers(const Copy& copy, State& state)
{
    std::size_t count = state.watches().size() + 1;
    for (std::size_t place = 0; place < copy.objects.size(); ++place)
        count += copy.item(place).members.size();
    state.watches().reserve(count + count / 2);
    for (std::size_t place = 0; place < copy.objects.size(); ++place) {
        const Item& item = copy.item(place);
        for (std::size_t member = 0; member < item.members.size(); ++member) {
            const RecordedMember& recorded = item.plan->members[member];
            if (state.watches().size() + spareWatches > walkerscope::limits::namedValues) {
                warnOnce(fmt::format(
                    "an entity is limited to {} recorded values, so {} of {} and the members after it are not recorded",
                    walkerscope::limits::namedValues, recorded.name, scenario().entity(copy.id).name));
                place = copy.objects.size() - 1;
                break;
            }
            addWatches(state.watches(), recorded, item.object->fields[recorded.field->index], item.members[member]);
        }
    }
    for (const auto& [shownAs, member] :
         copy.objects.empty() ? std::span<const ShownMember>() : scenario().entity(copy.id).show) {
        const enforce::Object& object = *copy.objects[member.item].get();
        showAs(state, shownAs, object.fields[m_run.types.memberOf(*object.type, member.name)->index]);
    }
}

bool Machine::isBare(EntityId entity) const
{
    if (entity == noEntity || entity > scenario().entities.size())
        return false;
    const EntitySetup& setup = scenario().entity(entity);
    return setup.role != EntitySetup::Plain && setup.classes.size() == 1 && m_run.planOf(entity, 0).members.empty();
}

void Machine::record(Frame& frame, bool whole)
{
    // A weak reference to a deleted entity has become null without a write.
    if (!m_gone.empty())
        noteDeepWrites();
    frame.machine = m_name;
    frame.tick = m_run.now;
    frame.role = roleOf(m_name);
    whole = whole || m_run.now == m_startedAt;
    frame.since = whole ? std::nullopt : std::optional(m_run.now - 1);
    frame.state.set(fields::machine::display, playerId() != 0);
    frame.entities().clear();
    for (const auto& copy : m_copies) {
        if (!copy || !(std::exchange(copy->hasChanged, false) || whole || copy->body) || isBare(copy->id))
            continue;
        const EntitySetup& setup = scenario().entity(copy->id);
        Entity& row = frame.entities().emplace_back(Entity{copy->id, setup.name, setup.team, copy->printed,
                                                           std::string(storedKind(setup.kind)), copy->printedParent});
        recordMembers(*copy, row.state);
        row.state.watches().add("rpl.owner", copy->owner.empty() ? serverName : copy->owner);
        if (copy->body) {
            copy->body->record(row.state);
        } else if (setup.role == EntitySetup::Plain && !row.state.knows(fields::body::position[0].id)) {
            row.state.set(fields::body::position, copy->place.position);
            row.state.set(fields::body::rotation, copy->place.rotation);
        }
    }
    frame.gone = std::exchange(m_gone, {});
    m_printed->record(frame, whole);
    if (whole)
        frame.gone.clear();
    frame.events.clear();
    frame.events.swap(m_events);
    m_interpreter.beginTick();
}

} // namespace walkerscope::sim::scripted
