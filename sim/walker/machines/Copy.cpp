#include "sim/walker/machines/Copy.h"

#include "sim/walker/jump/JumpRules.h"
#include "sim/walker/loadout/LoadoutRules.h"

#include <tuple>

namespace walkerscope::sim {
namespace {

constexpr float fallKick = -4;
constexpr float kmhPerMetrePerSecond = 3.6F;

} // namespace

Copy::Copy(const Context& context, World& world, const BodySample& body, const Setup& setup)
    : m_context(context), m_onServer(setup.onServer), m_mover(world, context.walker(), body, setup.interpolationTicks),
      m_rig(world, context.walker(), context.tuning())
{
    if (setup.display)
        m_presentation.emplace();
}

void Copy::setInitialState(const Replicated& values)
{
    m_values = values;
    m_new = false;
    m_mounts.startWith(values.word, m_context);
    if (values.parkWish)
        m_posture.startCrouched();
    if (m_presentation)
        m_presentation->startWithBubble(values.shieldPercent > 0);
    m_mover.setOwner(shouldOwnBody());
}

void Copy::receive(const WalkerSnapshot& snapshot, Tick serverTick, CallbackOrder order)
{
    Replicated& held = m_values;
    const Replicated& in = snapshot.values;
    const Writes& writes = *snapshot.writes;
    m_snapshotTick = serverTick;
    m_mover.receive(snapshot.body);
    if (m_new && !m_context.has(Flaw::JumpReplayed)) {
        m_jump.setBaseline(in.jumpNumber);
        held.shieldHits = in.shieldHits;
    }

    // These values have no callbacks, and are applied first.
    held.pending = in.pending;
    held.swapStart = in.swapStart;
    held.fuel = in.fuel;
    held.recentKinds = in.recentKinds;
    held.shieldPercent = in.shieldPercent;
    held.hitDirection = in.hitDirection;
    held.hullPercent = in.hullPercent;
    held.collapseStart = in.collapseStart;

    UpdateApplier applier(order);
    const auto nothing = [] {};
    applier.apply(held.seats, in.seats, [&] { onSeats(noteCallback("seats", in.seats[driverSeat], writes.seats)); });
    applier.apply(held.parkWish, in.parkWish, [&] { noteCallback("body.parkWish", in.parkWish, writes.parkWish); });
    applier.apply(held.word, in.word,
                  [&] { onWord(noteCallback("loadout.word", std::int64_t{in.word}, writes.word)); });
    for (int i = 0; i < hardpointCount; ++i) {
        applier.apply(held.swapCounter[i], in.swapCounter[i], [&, i] {
            const std::string name = "loadout.swapCounter." + std::to_string(i);
            onSwapCounter(i, noteCallback(name, std::int64_t{in.swapCounter[i]}, writes.swapCounter[i]));
        });
    }
    applier.apply(held.shieldHits, in.shieldHits,
                  [&] { onShieldHit(noteCallback("shield.hits", std::int64_t{in.shieldHits}, writes.shieldHit)); });

    const auto onJump = [&] { onJumpNumber(noteCallback("jump.number", std::int64_t{in.jumpNumber}, writes.jump)); };
    if (m_context.has(Flaw::JumpKind)) {
        applier.apply(held.jumpNumber, in.jumpNumber, onJump);
        applier.apply(held.jumpKind, in.jumpKind, nothing);
    } else {
        applier.apply(std::tie(held.jumpNumber, held.jumpKind), std::tie(in.jumpNumber, in.jumpKind), onJump);
    }

    const auto onWreck = [&] { onWreckState(noteCallback("wreck.state", nameOf(in.wreckState), writes.wreck)); };
    if (m_context.has(Flaw::CollapseSide)) {
        applier.apply(held.wreckState, in.wreckState, onWreck);
        applier.apply(held.wreckSeed, in.wreckSeed, nothing);
    } else {
        applier.apply(std::tie(held.wreckState, held.wreckSeed), std::tie(in.wreckState, in.wreckSeed), onWreck);
    }
    applier.finish();
    m_new = false;
}

EventId Copy::noteCallback(const std::string& name, Value value, const EventId& write) const
{
    return m_context.note(commonEvents.callback, write,
                          Values()
                              .add("field", name)
                              .add("value", std::move(value))
                              .add("sentTick", m_snapshotTick)
                              .add("receivedTick", m_context.now())
                              .add("newCopy", m_new));
}

void Copy::onWord(const EventId& cause)
{
    m_mounts.rebuild(m_values.word, cause, m_context);
}

void Copy::onSwapCounter(int hardpoint, const EventId& cause)
{
    m_swapBars.start(hardpoint, m_values, serverTick(), cause, m_context);
}

void Copy::onJumpNumber(const EventId& cause)
{
    for (const auto& [kind, event] : m_jump.play(m_values, m_new, cause, m_context)) {
        if (m_presentation)
            m_presentation->playJump(kind, event, m_context);
    }
}

void Copy::onShieldHit(const EventId& cause)
{
    if (m_presentation)
        m_presentation->flash(m_values.hitDirection, cause, m_context);
}

void Copy::onWreckState(const EventId& cause)
{
    const EventId collapse = m_posture.applyWreckState(m_values, serverTick(), cause, m_context);
    if (collapse && m_presentation)
        m_presentation->beginWreckEffects(collapse, m_context);
}

void Copy::onSeats(const EventId& cause)
{
    if (shouldOwnBody() == m_mover.owner())
        return;
    m_mover.setOwner(shouldOwnBody());
    m_context.note(m_mover.owner() ? commonEvents.ownershipGained : commonEvents.ownershipLost, cause);
}

bool Copy::shouldOwnBody() const
{
    const std::string& driver = m_values.seats[driverSeat];
    return driver.empty() ? m_onServer : driver == m_context.machine();
}

std::pair<JumpKind, EventId> Copy::pressJump(const EventId& cause)
{
    const Tick gap = m_context.now() - m_pressedAt;
    const JumpKind kind = kindOfPress(gap, m_context.tuning());
    Values eventValues = Values().add("jumpKind", nameOf(kind));
    if (m_pressedAt != longAgo)
        eventValues.add("gap", secondsOf(gap));
    m_pressedAt = m_context.now();
    return {kind, m_context.note(walkerEvents.jumpPressed, cause, std::move(eventValues))};
}

void Copy::runTimers()
{
    m_mounts.runTimers(m_context);
    m_swapBars.runTimers(m_values, m_context);
    m_posture.runTimers(m_values, m_context);
    if (m_posture.hitsGround())
        m_rig.kick(fallKick);
    if (m_presentation)
        m_presentation->runTimers(m_values.shieldPercent > 0, m_posture, m_context);
}

Mover::Demands Copy::demands() const
{
    const Tick now = m_context.now();
    return {m_values.parkLock(), topSpeed(m_mounts.payload(), m_context.tuning()) / kmhPerMetrePerSecond,
            m_jump.liftsOff(now), m_jump.burning(now), m_jump.latest()};
}

void Copy::beforeStep()
{
    m_mover.beforeStep(demands(), m_context);
    m_rig.beforeStep(m_mover.motion(), m_mover.sample().grounded, m_jump.dipping(m_context.now()), m_context.tuning());
}

void Copy::afterStep()
{
    m_mover.afterStep(demands(), m_context);
    m_rig.afterStep(m_mover.motion(), m_mover.sample().grounded);
}

void Copy::record(State& state) const
{
    const Tick now = m_context.now();
    const BodySample& body = m_mover.sample();
    if (!m_onServer)
        state.set(fields::net::snapshotTick, m_snapshotTick);
    m_values.record(state);
    m_mounts.record(state, m_context.tuning());
    m_swapBars.record(state, now);
    m_jump.record(state, now);
    state.set(fields::jump::phase,
              phaseOf({m_jump.burning(now), body.damping, body.braking, m_jump.dipping(now), body.grounded}));
    m_posture.record(state, m_context.tuning());
    m_mover.record(state, now);
    m_rig.record(state);
    if (m_presentation)
        m_presentation->record(state, m_jump.burning(now) || body.braking, m_posture, m_context);
    else
        state.set(fields::shield::bubble, false);
}

} // namespace walkerscope::sim
