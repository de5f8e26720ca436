#include "inspector/analysis/Diff.h"

#include "inspector/analysis/EventText.h"
#include "recordings/Queries.h"

#include <fmt/format.h>
#include <map>
#include <set>

namespace walkerscope::analysis {
namespace {

/// One machine's frames in one of the two recordings, which may not have that machine.
class Side {
public:
    Side(const Recording& recording, const std::string& machine, TickRange ticks)
        : m_recording(&recording), m_machine(recording.findMachine(machine))
    {
        if (m_machine)
            m_cursor.emplace(recording, *m_machine, ticks);
    }

    Tick nextTick() const { return m_cursor && m_cursor->frame() ? m_cursor->frame()->tick : maxTick + 1; }
    const Frame* frameAt(Tick tick) const { return nextTick() == tick ? m_cursor->frame() : nullptr; }
    bool hasGapAt(Tick tick) const { return m_machine && m_recording->hasGap(*m_machine, {tick, tick}); }
    void pass(Tick tick)
    {
        if (nextTick() == tick)
            m_cursor->advance();
    }

private:
    const Recording* m_recording;
    std::optional<MachineId> m_machine;
    std::optional<FrameCursor> m_cursor;
};

class Differ {
public:
    Differ(const Recording& a, const Recording& b, double tolerance) : m_a(a), m_b(b), m_tolerance(tolerance) {}

    void compare(const Frame* a, const Frame* b)
    {
        const Frame& either = a ? *a : *b;
        m_place = {either.tick, either.machine};
        if (!a || !b) {
            notePresence("frame", a != nullptr);
            return;
        }
        for (const Walker& walker : a->walkers) {
            m_place.walker = walker.name;
            const auto other = std::ranges::find(b->walkers, walker.name, &Walker::name);
            if (other == b->walkers.end())
                notePresence("walker", true);
            else
                compare(walker.state, other->state);
        }
        for (const Walker& walker : b->walkers) {
            m_place.walker = walker.name;
            if (std::ranges::find(a->walkers, walker.name, &Walker::name) == a->walkers.end())
                notePresence("walker", false);
        }
        m_place.walker.clear();
        compare(a->state, b->state);
        compareShots(*a, *b);
        compareEvents(a->events, b->events);
    }

    std::vector<FieldDifferences>& found() { return m_found; }

private:
    /// How far apart they are; none where they count as equal.
    std::optional<double> distance(const std::optional<Value>& a, const std::optional<Value>& b) const
    {
        if (!a || !b || typeOf(*a) == FieldType::Text || typeOf(*a) != typeOf(*b))
            return a == b ? std::nullopt : std::optional(0.0);
        const FieldType type = typeOf(*a);
        const double apart = std::abs(toAxis(bitsOf(*a), type) - toAxis(bitsOf(*b), type));
        const bool tolerated = (type == FieldType::Single || type == FieldType::Real) && apart <= m_tolerance;
        return identical(*a, *b) || tolerated ? std::nullopt : std::optional(std::isfinite(apart) ? apart : 0);
    }

    void compare(const std::string& field, const std::optional<Value>& a, const std::optional<Value>& b)
    {
        const auto apart = distance(a, b);
        if (!apart)
            return;
        const auto [entry, isNew] = m_places.try_emplace(field, m_found.size());
        if (isNew)
            m_found.push_back({{m_place.tick, m_place.machine, m_place.walker, field, a, b}});
        FieldDifferences& differences = m_found[entry->second];
        ++differences.count;
        differences.largest = std::max(differences.largest, *apart);
    }

    void notePresence(const char* what, bool inA)
    {
        compare(what, Value(inA ? "present" : "absent"), Value(inA ? "absent" : "present"));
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
            compare(name, value, other ? std::optional(*other) : std::nullopt);
        }
        for (const auto& [name, value] : b.watches()) {
            if (!a.watches().find(name))
                compare(name, std::nullopt, value);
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

    /// Ids are left aside: one more event anywhere would shift all later ones.
    void compareEvents(const std::vector<Event>& a, const std::vector<Event>& b)
    {
        const auto sameValue = [&](const NamedValue& x, const NamedValue& y) {
            return x.name == y.name && !distance(x.value, y.value);
        };
        const auto same = [&](const Event& x, const Event& y) {
            return x.kind == y.kind && m_a.walkerName(x.walker) == m_b.walkerName(y.walker) &&
                   std::ranges::equal(x.values, y.values, sameValue);
        };
        const auto [inA, inB] = std::ranges::mismatch(a, b, same);
        if (inA == a.end() && inB == b.end())
            return;
        const auto told = [](const Event& event) {
            return fmt::format("{} ({})", event.kind, listValues(event.values));
        };
        const std::string first = inA == a.end() ? "nothing" : told(*inA);
        const std::string second = inB == b.end() ? "nothing" : told(*inB);
        m_place.walker = inA != a.end() ? m_a.walkerName(inA->walker) : m_b.walkerName(inB->walker);
        compare("events", first, first == second ? second + " with other figures" : second);
    }

    const Recording& m_a;
    const Recording& m_b;
    double m_tolerance;
    Difference m_place;
    std::vector<FieldDifferences> m_found;
    std::map<std::string, std::size_t> m_places;
};

} // namespace

std::vector<FieldDifferences> diff(const Recording& a, const Recording& b, const DiffOptions& options,
                                   const Progress& progress)
{
    std::set<std::string> names;
    std::vector<std::pair<Side, Side>> machines;
    for (const Recording* recording : {&a, &b}) {
        for (const MachineId machine : recording->machineOrder()) {
            const std::string& name = recording->machines()[machine].name;
            if (names.insert(name).second)
                machines.emplace_back(Side(a, name, options.ticks), Side(b, name, options.ticks));
        }
    }
    Differ differ(a, b, options.tolerance);
    while (!options.firstOnly || differ.found().empty()) {
        Tick tick = maxTick + 1;
        for (const auto& [inA, inB] : machines)
            tick = std::min({tick, inA.nextTick(), inB.nextTick()});
        if (tick > maxTick)
            break;
        progress.report(tick, a.ticks().united(b.ticks()).intersected(options.ticks));
        for (auto& [inA, inB] : machines) {
            if ((inA.frameAt(tick) || inB.frameAt(tick)) && !inA.hasGapAt(tick) && !inB.hasGapAt(tick))
                differ.compare(inA.frameAt(tick), inB.frameAt(tick));
            inA.pass(tick);
            inB.pass(tick);
        }
    }
    return std::move(differ.found());
}

std::string describe(const Difference& difference)
{
    const auto shown = [](const std::optional<Value>& value) { return value ? toText(*value) : "unknown"; };
    return fmt::format("tick {}, {}{}: {} is {} against {}", difference.tick, difference.machine,
                       difference.walker.empty() ? "" : ", " + difference.walker, difference.field, shown(difference.a),
                       shown(difference.b));
}

} // namespace walkerscope::analysis
