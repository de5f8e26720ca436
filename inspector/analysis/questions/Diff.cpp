#include "inspector/analysis/questions/Diff.h"

#include "inspector/analysis/questions/Traffic.h"
#include "inspector/analysis/text/EventText.h"
#include "protocol/model/LogKeys.h"
#include "protocol/model/Producer.h"
#include "recordings/store/Knowledge.h"
#include "recordings/store/Queries.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

namespace walkerscope::analysis {
namespace {

/// Moves the frame to `tick`, and subtracts `shift` from the values that are ticks themselves.
void moveFrame(Frame& frame, Tick tick, Tick shift)
{
    frame.tick = tick;
    for (DebugShape& shape : frame.shapes)
        shape.tick -= shift;
    for (Entity& entity : frame.entities) {
        if (const auto snapshot = entity.state.get(fields::net::snapshotTick))
            entity.state.set(fields::net::snapshotTick, allTicks.clamp(*snapshot) - shift);
    }
    for (Event& event : frame.events) {
        // NOLINTNEXTLINE(modernize-loop-convert): its iterators only read.
        for (std::size_t index = 0; index < event.values.size(); ++index) {
            auto& [name, value] = event.values[index];
            if (auto* number = std::get_if<std::int64_t>(&value);
                number && name.ends_with("Tick") && allTicks.contains(*number))
                *number -= shift;
        }
    }
}

/// One machine's frames in one of the two recordings, which may not have that machine.
class Side {
public:
    /// The recording's own ticks are `shift` later than the ticks that this class takes and returns.
    Side(const Recording& recording, const std::string& machine, TickRange ticks, Tick shift = 0)
        : m_recording(&recording), m_machine(recording.findMachine(machine)), m_shift(shift)
    {
        if (m_machine)
            m_cursor.emplace(recording, *m_machine, TickRange{ticks.first + shift, ticks.last + shift});
    }

    Tick nextTick() const { return m_cursor && m_cursor->frame() ? m_cursor->frame()->tick - m_shift : maxTick + 1; }
    bool hasGapAt(Tick tick) const
    {
        return m_machine && hasLoss(*m_recording, *m_machine, {tick + m_shift, tick + m_shift});
    }
    /// After a lost record, a log's values are unknown until they are logged again.
    bool mayHaveLostValues(Tick tick) const
    {
        return m_machine && producerOf(m_recording->header()) == Producer::Logs &&
               hasLoss(*m_recording, *m_machine, {0, tick + m_shift});
    }

    /// Returns the frame of that tick, or else the values that hold then; null if none do. Call with increasing ticks.
    const Frame* moveTo(Tick tick)
    {
        m_atFrame = m_cursor && nextTick() == tick;
        if (m_atFrame && m_shift == 0)
            return m_cursor->frame();
        if (m_atFrame)
            m_held = *m_cursor->frame();
        else if (m_machine)
            m_held = m_recording->frameAt(*m_machine, tick + m_shift);
        else
            m_held.reset();
        if (m_held && !m_atFrame) {
            m_held->events.clear();
            m_held->shapes.clear();
        }
        if (m_held)
            moveFrame(*m_held, tick, m_shift);
        return m_held ? &*m_held : nullptr;
    }
    void pass()
    {
        if (std::exchange(m_atFrame, false))
            m_cursor->advance();
    }

private:
    const Recording* m_recording;
    std::optional<MachineId> m_machine;
    Tick m_shift;
    std::optional<FrameCursor> m_cursor;
    bool m_atFrame = false;
    std::optional<Frame> m_held;
};

class Differ {
public:
    Differ(const Recording& a, const Recording& b, const DiffOptions& options) : m_a(a), m_b(b), m_options(options) {}

    void compare(Side& inA, Side& inB, Tick tick)
    {
        const Frame* a = inA.moveTo(tick);
        const Frame* b = inB.moveTo(tick);
        m_aMayLack = inA.mayHaveLostValues(tick);
        m_bMayLack = inB.mayHaveLostValues(tick);
        if (!inA.hasGapAt(tick) && !inB.hasGapAt(tick))
            compare(a, b);
        inA.pass();
        inB.pass();
    }

    std::vector<FieldDifferences>& found() { return m_found; }

private:
    void compare(const Frame* a, const Frame* b)
    {
        const Frame& either = a ? *a : *b;
        m_current = {either.tick, either.machine};
        if (!a || !b) {
            notePresence("frame", a != nullptr);
            return;
        }
        std::map<std::string, const Entity*> others;
        for (const Entity& entity : b->entities)
            others[m_b.entityName(entity.id)] = &entity;
        for (const Entity& entity : a->entities) {
            m_current.entity = m_a.entityName(entity.id);
            if (const auto other = others.extract(m_current.entity))
                compare(entity, *other.mapped());
            else
                notePresence(entity.kind.empty() ? "walker" : "entity", true);
        }
        for (const auto& [name, entity] : others) {
            m_current.entity = name;
            notePresence(entity->kind.empty() ? "walker" : "entity", false);
        }
        m_current.entity.clear();
        compare(a->state, b->state);
        compareShots(*a, *b);
        compareEvents("events", a->events, b->events);
        m_current.entity.clear();
        if (!isIgnored("shapes"))
            compareEvents("shapes", drawingsIn(*a), drawingsIn(*b));
    }

    bool isIgnored(const std::string& name) const
    {
        const auto names = [&name](const std::string& ignored) { return namesField(ignored, name); };
        // Traffic is counted from the start of a run, which aligned runs do not share.
        return (m_options.shift && isTrafficCounter(name)) || std::ranges::count(logKeys::all, name) > 0 ||
               std::ranges::any_of(m_options.ignored, names);
    }

    /// Returns how far apart two values are, or nothing if they count as equal.
    std::optional<double> distance(const std::optional<Value>& a, const std::optional<Value>& b) const
    {
        if (!a || !b || typeOf(*a) == FieldType::Text || typeOf(*b) == FieldType::Text)
            return a == b ? std::nullopt : std::optional(0.0);
        // A log's watch is an integer until some value of it has a fraction.
        if (typeOf(*a) != typeOf(*b))
            return distance(toAxis(bitsOf(*a), typeOf(*a)), toAxis(bitsOf(*b), typeOf(*b)));
        const FieldType type = typeOf(*a);
        const double apart = std::abs(toAxis(bitsOf(*a), type) - toAxis(bitsOf(*b), type));
        const bool tolerated = (type == FieldType::Single || type == FieldType::Real) && apart <= m_options.tolerance;
        if (identical(*a, *b) || tolerated)
            return std::nullopt;
        return std::isfinite(apart) ? apart : 0;
    }

    void compare(const std::string& field, const std::optional<Value>& a, const std::optional<Value>& b)
    {
        const auto apart = distance(a, b);
        if (!apart || isIgnored(field) || (!a && m_aMayLack) || (!b && m_bMayLack))
            return;
        const auto [entry, isNew] = m_foundIndices.try_emplace(field, m_found.size());
        if (isNew)
            m_found.push_back({{m_current.tick, m_current.machine, m_current.entity, field, a, b}});
        FieldDifferences& differences = m_found[entry->second];
        ++differences.count;
        differences.largest = std::max(differences.largest, *apart);
    }

    void notePresence(const char* what, bool inA)
    {
        if (inA)
            compare(what, Value("present"), Value("absent"));
        else
            compare(what, Value("absent"), Value("present"));
    }

    void compare(const Entity& a, const Entity& b)
    {
        if (a.kind != b.kind)
            compare("kind", std::string(kindName(a.kind)), std::string(kindName(b.kind)));
        if (a.parent != noEntity || b.parent != noEntity)
            compare("parent", m_a.entityName(a.parent), m_b.entityName(b.parent));
        compare(a.state, b.state);
    }

    /// Returns a watch's value as its declared name, from whichever recording declares one.
    Value named(const Recording& own, const std::string& watch, const Value& value) const
    {
        const auto* names = own.header().declarations.namesOf(watch);
        if (!names)
            names = (&own == &m_a ? m_b : m_a).header().declarations.namesOf(watch);
        return names ? withName(value, *names) : value;
    }

    void compare(const State& a, const State& b)
    {
        if (a == b)
            return;
        for (const BuiltinField& field : builtinFields()) {
            const FieldId id = field.info.id;
            if (a.knows(id) != b.knows(id) || a.bits(id) != b.bits(id) || field.info.type == FieldType::Text)
                compare(field.info.name, a.value(field.info), b.value(field.info));
        }
        for (const auto& [name, value] : a.watches()) {
            const Value* other = b.watches().find(name);
            compare(name, named(m_a, name, value), other ? std::optional(named(m_b, name, *other)) : std::nullopt);
        }
        for (const auto& [name, value] : b.watches()) {
            if (!a.watches().find(name))
                compare(name, std::nullopt, named(m_b, name, value));
        }
    }

    bool isNear(Vec3 a, Vec3 b) const { return !distance(a.x, b.x) && !distance(a.y, b.y) && !distance(a.z, b.z); }

    void compareShots(const Frame& a, const Frame& b)
    {
        const auto sameProjectile = [&](const Projectile& x, const Projectile& y) {
            return x.rocket == y.rocket && isNear(x.position, y.position) && isNear(x.velocity, y.velocity);
        };
        const auto sameBeam = [&](const Beam& x, const Beam& y) {
            return x.stop == y.stop && isNear(x.origin, y.origin) && isNear(x.end, y.end);
        };
        const auto note = [this](const char* what, std::size_t inA, std::size_t inB) {
            compare(what, fmt::to_string(inA), fmt::format("{}{}", inB, inA == inB ? " elsewhere" : ""));
        };
        if (!std::ranges::equal(a.projectiles, b.projectiles, sameProjectile))
            note("projectiles", a.projectiles.size(), b.projectiles.size());
        if (!std::ranges::equal(a.beams, b.beams, sameBeam))
            note("beams", a.beams.size(), b.beams.size());
    }

    std::vector<Event> withoutIgnored(const std::vector<Event>& events) const
    {
        std::vector<Event> kept;
        for (const Event& event : events) {
            if (event.kind == commonEvents.logMissing || isHiddenByDefault(event.kind) ||
                std::ranges::count(m_options.ignored, event.kind) > 0)
                continue;
            Values& values = kept.emplace_back(Event{.kind = event.kind, .entity = event.entity}).values;
            for (const auto& [name, value] : event.values) {
                if (!isIgnored(name) && name != "inferred")
                    values.add(name, value);
            }
        }
        return kept;
    }

    /// Returns the frame's debug shapes as events, without the shapes that are repeated from earlier ticks.
    static std::vector<Event> drawingsIn(const Frame& frame)
    {
        std::vector<Event> drawings;
        for (const DebugShape& shape : frame.shapes) {
            if (shape.tick == frame.tick)
                drawings.push_back({.kind = "shape", .entity = shape.entity, .values = shape.values()});
        }
        return drawings;
    }

    /// Compares events without their ids, since one extra event anywhere would shift all later ids.
    void compareEvents(const char* what, const std::vector<Event>& allOfA, const std::vector<Event>& allOfB)
    {
        const std::vector<Event> a = withoutIgnored(allOfA);
        const std::vector<Event> b = withoutIgnored(allOfB);
        const auto sameValue = [&](const NamedValue& x, const NamedValue& y) {
            return x.name == y.name && !distance(x.value, y.value);
        };
        const auto same = [&](const Event& x, const Event& y) {
            return x.kind == y.kind && m_a.entityName(x.entity) == m_b.entityName(y.entity) &&
                   std::ranges::equal(x.values, y.values, sameValue);
        };
        const auto [inA, inB] = std::ranges::mismatch(a, b, same);
        if (inA == a.end() && inB == b.end())
            return;
        const auto textOf = [](const Event& event) {
            return fmt::format("{} ({})", event.kind, listValues(event.values));
        };
        const std::string first = inA == a.end() ? "nothing" : textOf(*inA);
        const std::string second = inB == b.end() ? "nothing" : textOf(*inB);
        m_current.entity = inA != a.end() ? m_a.entityName(inA->entity) : m_b.entityName(inB->entity);
        compare(what, first, first == second ? second + " with different values" : second);
    }

    const Recording& m_a;
    const Recording& m_b;
    const DiffOptions& m_options;
    bool m_aMayLack = false;
    bool m_bMayLack = false;
    Difference m_current;
    std::vector<FieldDifferences> m_found;
    std::map<std::string, std::size_t> m_foundIndices;
};

} // namespace

std::vector<FieldDifferences> diff(const Recording& a, const Recording& b, const DiffOptions& options,
                                   const Progress& progress)
{
    const Tick shift = options.shift.value_or(0);
    const TickRange shared = a.ticks().intersected({b.ticks().first - shift, b.ticks().last - shift});
    if (options.shift && shared.empty())
        throw Error("aligned in this way, the two recordings have no tick in common");
    const TickRange ticks = options.shift ? options.ticks.intersected(shared) : options.ticks;
    std::set<std::string> names;
    std::vector<std::pair<Side, Side>> machines;
    for (const Recording* recording : {&a, &b}) {
        for (const MachineId machine : recording->machineOrder()) {
            const std::string& name = recording->machines()[machine].name;
            if (names.insert(name).second)
                machines.emplace_back(Side(a, name, ticks), Side(b, name, ticks, shift));
        }
    }
    Differ differ(a, b, options);
    while (!options.firstOnly || differ.found().empty()) {
        Tick tick = maxTick + 1;
        for (const auto& [inA, inB] : machines)
            tick = std::min({tick, inA.nextTick(), inB.nextTick()});
        if (tick > maxTick)
            break;
        progress.report(tick, a.ticks().united(b.ticks()).intersected(ticks));
        for (auto& [inA, inB] : machines) {
            if (inA.nextTick() == tick || inB.nextTick() == tick)
                differ.compare(inA, inB, tick);
        }
    }
    return std::move(differ.found());
}

Tick shiftToAlign(const Recording& a, const Recording& b, const std::string& eventKind)
{
    const auto firstIn = [&eventKind](const Recording& recording, const char* which) {
        Tick first = maxTick;
        for (const MachineId machine : recording.machineOrder()) {
            forEachEvent(recording, machine, {0, first}, Direction::Forward, [&](const Event& event) {
                first = event.kind == eventKind ? event.tick : first;
                return event.kind != eventKind;
            });
            if (first < maxTick && machine == recording.server())
                break;
        }
        if (first == maxTick)
            throw Error(fmt::format("cannot align the {} recording: {}", which,
                                    unknownName("kind of event", eventKind, recordedEventKinds(recording))));
        return first;
    };
    const Tick own = firstIn(a, "first");
    return firstIn(b, "second") - own;
}

std::vector<std::string> comparedNames(const Recording& recording)
{
    std::set<std::string> names{"events", "projectiles", "beams",  "frame", "walker",
                                "entity", "kind",        "parent", "shapes"};
    const auto add = [&names](const std::string& name) {
        for (std::size_t end = 0; end != std::string::npos;)
            names.insert(name.substr(0, end = name.find('.', end + 1)));
    };
    for (const FieldInfo& field : recording.fields().all())
        add(field.name);
    for (const MachineId machine : recording.machineOrder()) {
        forEachEvent(recording, machine, allTicks, Direction::Forward, [&](const Event& event) {
            std::ranges::for_each(event.values, add, &NamedValue::name);
            return true;
        });
    }
    return {names.begin(), names.end()};
}

std::string describe(const Difference& difference)
{
    const auto shown = [](const std::optional<Value>& value) { return value ? toText(*value) : "unknown"; };
    return fmt::format("tick {}, {}{}: {} is {} against {}", difference.tick, difference.machine,
                       difference.entity.empty() ? "" : ", " + difference.entity, difference.field, shown(difference.a),
                       shown(difference.b));
}

} // namespace walkerscope::analysis
