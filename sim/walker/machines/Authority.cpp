#include "sim/walker/machines/Authority.h"

#include "sim/walker/loadout/LoadoutRules.h"
#include "sim/walker/wreck/Crew.h"
#include "sim/walker/wreck/WreckRules.h"

namespace walkerscope::sim {

Authority::Authority(Copy& copy, const WalkerScenario& scenario)
    : m_copy(copy), m_scenario(scenario), m_values(copy.values()), m_shield(scenario.rules.tuning),
      m_hull(scenario.rules.tuning.hull.points)
{
    m_values.word = setup().word;
    m_values.parkWish = setup().parked;
    m_values.fuel = scenario.rules.tuning.jump.fuelCapacity;
    updatePercents();
    // A client that joins later takes its seats then.
    for (int seat = 0; seat < seatCount; ++seat) {
        const auto client = std::ranges::find(scenario.clients, setup().seats[seat], &ClientSetup::name);
        if (client == scenario.clients.end() || client->join == 0)
            m_values.seats[seat] = setup().seats[seat];
    }
    copy.setInitialState(m_values);
}

const std::string& Authority::holderOf(int seat) const
{
    return m_values.seats[seat].empty() ? serverName : m_values.seats[seat];
}

void Authority::setSeat(int seat, const std::string& machine, const EventId& cause)
{
    newWrites().seats =
        context().note(walkerEvents.seatSet, cause,
                       Values().add("seat", seatNames[seat]).add("before", m_values.seats[seat]).add("after", machine));
    m_values.seats[seat] = machine;
    m_copy.onSeats(m_writes->seats);
}

void Authority::board(int seat, const std::string& machine, const EventId& cause)
{
    const bool wrecked = m_values.wreckState != WreckState::Intact;
    if (wrecked || !m_values.seats[seat].empty())
        context().note(walkerEvents.seatRefused, cause,
                       Values().add("reason", wrecked ? "wrecked" : "taken").add("seat", seatNames[seat]));
    else
        setSeat(seat, machine, cause);
}

void Authority::leave(int seat, const std::string& machine, const EventId& cause)
{
    if (m_values.seats[seat] == machine)
        setSeat(seat, "", cause);
    else
        context().note(walkerEvents.seatRefused, cause, Values().add("reason", "seat").add("seat", seatNames[seat]));
}

void Authority::jump(JumpKind kind, const std::string& machine, const EventId& cause)
{
    if (const EventId accepted = m_jump.request(kind, holds(driverSeat, machine), m_values, cause, context())) {
        newWrites().jump = accepted;
        m_copy.onJumpNumber(accepted);
    }
}

void Authority::park(bool wish, const std::string& machine, const EventId& cause)
{
    if (!holds(driverSeat, machine)) {
        context().note(walkerEvents.parkRefused, cause, Values().add("reason", "seat"));
    } else if (wish != m_values.parkWish) {
        m_values.parkWish = wish;
        newWrites().parkWish = context().note(walkerEvents.parkSet, cause, Values().add("wish", wish));
        endSwaps();
    }
}

void Authority::swapModule(int hardpoint, const ModuleDefinition& module, const std::string& machine,
                           const EventId& cause)
{
    float depotDistance = std::numeric_limits<float>::infinity();
    for (const Vec3 depot : m_scenario.depots)
        depotDistance = std::min(depotDistance, (depot - m_copy.root().position).horizontal().length());
    const char* refusal = swapRefusal({.hasSeat = holds(commanderSeat, machine),
                                       .intact = m_values.wreckState == WreckState::Intact,
                                       .parked = m_values.parkWish,
                                       .depotInRange = depotDistance <= context().tuning().loadout.depotRange,
                                       .classFits = module.moduleClass == hardpoints[hardpoint].moduleClass,
                                       .hardpointIdle = !m_swaps.contains(hardpoint)});
    Values eventValues;
    if (refusal)
        eventValues.add("reason", refusal);
    eventValues.add("hardpoint", hardpoint).add("module", module.id);
    if (!m_scenario.depots.empty())
        eventValues.add("depotDistance", depotDistance);
    if (refusal) {
        context().note(walkerEvents.swapRefused, cause, std::move(eventValues));
        return;
    }

    m_values.pending[hardpoint] = static_cast<std::uint8_t>(module.index);
    m_values.swapStart[hardpoint] = context().now();
    eventValues.add("counter", ++m_values.swapCounter[hardpoint]).add("swapTime", module.swapTime);
    const EventId started = context().note(walkerEvents.swapStarted, cause, std::move(eventValues));
    newWrites().swapCounter[hardpoint] = started;
    m_swaps[hardpoint] = {context().now() + ticksOf(module.swapTime), started};
    m_copy.onSwapCounter(hardpoint, started);
}

Writes& Authority::newWrites()
{
    const auto writes = std::make_shared<Writes>(*m_writes);
    m_writes = writes;
    return *writes;
}

void Authority::endSwaps()
{
    std::erase_if(m_swaps, [this](const auto& entry) {
        const auto& [hardpoint, swap] = entry;
        const bool wrecked = m_values.wreckState != WreckState::Intact;
        const bool cancelled = wrecked || !m_values.parkWish;
        if (!cancelled && context().now() < swap.end)
            return false;
        Values eventValues = Values().add("hardpoint", hardpoint).add("counter", m_values.swapCounter[hardpoint]);
        if (wrecked)
            context().note(walkerEvents.swapCancelled, m_writes->wreck, eventValues.add("reason", "wrecked"));
        else if (cancelled)
            context().note(walkerEvents.swapCancelled, m_writes->parkWish, eventValues.add("reason", "not-parked"));
        else
            setModule(hardpoint, m_values.pending[hardpoint],
                      context().note(walkerEvents.swapFinished, swap.start, eventValues));
        m_values.swapStart[hardpoint].reset();
        return true;
    });
}

void Authority::setModule(int hardpoint, std::int64_t index, const EventId& cause)
{
    Values eventValues = Values().add("hardpoint", hardpoint).add("index", index);
    if (!fitsSlot(index) && !context().has(Flaw::LoadoutSpill)) {
        context().note(walkerEvents.loadoutRefused, cause, eventValues.add("reason", "index"));
        return;
    }
    eventValues.add("before", m_values.word);
    m_values.word = withSlot(m_values.word, hardpoint, index);
    newWrites().word = context().note(walkerEvents.loadoutSet, cause, eventValues.add("after", m_values.word));
    if (!context().has(Flaw::NoServerCallback))
        m_copy.onWord(m_writes->word);
}

void Authority::take(const Hit& hit)
{
    const Tuning& tuning = context().tuning();
    const auto source = hit.source ? std::optional(m_copy.root().toLocal(*hit.source)) : std::nullopt;
    const bool fromInside = source && !hit.projectile && strictlyInsideBubble(*source, tuning);
    const auto [filtered, event] = m_shield.take(hit.damage, hit.kind, fromInside, hit.cause, context());
    if (filtered.outcome == ShieldResult::Absorbed) {
        ++m_values.shieldHits;
        m_values.hitDirection = source ? (*source - tuning.shield.centre).normalised() : axisZ;
        newWrites().shieldHit = event;
        m_copy.onShieldHit(event);
    }
    if (filtered.passed > 0) {
        if (hit.zone == Zone::Hull)
            m_hull = std::max(0.0F, m_hull - filtered.passed);
        else
            (hit.zone == Zone::LeftLeg ? m_leftLegDamage : m_rightLegDamage) += filtered.passed;
        if (hit.zone == Zone::Hull && !hit.attacker.empty())
            m_lastAttacker = hit.attacker;
        const EventId damaged = context().note(walkerEvents.zoneDamaged, event,
                                               Values()
                                                   .add("zone", zoneNames[static_cast<std::size_t>(hit.zone)])
                                                   .add("damage", filtered.passed)
                                                   .add("hullLeft", m_hull)
                                                   .add("attacker", hit.attacker));
        if (hit.zone == Zone::Hull && m_hull == 0)
            collapse(damaged);
    }
    updatePercents();
}

void Authority::destroy(const EventId& cause)
{
    m_hull = 0;
    // No damage event is raised, so the collapse needs a call of its own.
    if (!context().has(Flaw::IgnoreGmDestroy))
        collapse(cause);
    updatePercents();
}

void Authority::collapse(const EventId& cause)
{
    if (m_values.wreckState != WreckState::Intact)
        return;
    Random random(m_scenario.seed, "wreck", context().walker());
    m_values.wreckState = WreckState::Collapsing;
    m_values.wreckSeed = static_cast<std::uint32_t>(random.integer(1, largestWreckSeed));
    m_values.collapseStart = context().now();
    newWrites().wreck = context().note(walkerEvents.wreckSet, cause, Values().add("seed", m_values.wreckSeed));
    m_shield.disable();
    m_copy.onWreckState(m_writes->wreck);
    endSwaps();
}

bool Authority::fuseExpired() const
{
    return m_values.wreckState == WreckState::Collapsing &&
           context().now() - m_values.collapseStart >= ticksOf(context().tuning().wreck.fuse);
}

EventId Authority::detonate()
{
    Values eventValues = Values().add("position", m_copy.root() * torsoCentre);
    for (int seat = 0; seat < seatCount; ++seat)
        eventValues.add(seatNames[seat], m_values.seats[seat]);
    const EventId detonated = context().note(walkerEvents.wreckDetonated, m_writes->wreck, std::move(eventValues));
    m_values.wreckState = WreckState::Exploded;
    newWrites().wreck = detonated;
    m_copy.onWreckState(detonated);

    const Tuning& tuning = context().tuning();
    const long levels = context().has(Flaw::RootOnlyCrew) ? 0 : std::lround(tuning.crew.searchDepth);
    for (const int seat : findSeats(buildEntityTree(tuning), levels)) {
        if (m_values.seats[seat].empty())
            continue;
        const Values kill =
            Values().add("seat", seatNames[seat]).add("client", m_values.seats[seat]).add("credit", m_lastAttacker);
        setSeat(seat, "", context().note(walkerEvents.crewKilled, detonated, kill));
    }
    return detonated;
}

void Authority::runTimers()
{
    m_jump.refuel(m_values, context());
    endSwaps();
    m_shield.regenerate(context());
    updatePercents();
}

void Authority::updatePercents()
{
    m_values.shieldPercent = percentOf(m_shield.points(), context().tuning().shield.points);
    m_values.hullPercent = percentOf(m_hull, context().tuning().hull.points);
}

void Authority::record(State& state) const
{
    m_jump.record(state, context());
    m_shield.record(state, context().now());
    state.set(fields::hull::points, m_hull);
    state.set(fields::hull::leftLegDamage, m_leftLegDamage);
    state.set(fields::hull::rightLegDamage, m_rightLegDamage);
}

} // namespace walkerscope::sim
