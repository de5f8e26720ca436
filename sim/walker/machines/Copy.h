#pragma once

#include "sim/engine/UpdateApplier.h"
#include "sim/walker/body/Mover.h"
#include "sim/walker/body/Rig.h"
#include "sim/walker/jump/JumpPlayer.h"
#include "sim/walker/loadout/Mounts.h"
#include "sim/walker/loadout/SwapBars.h"
#include "sim/walker/presentation/Presentation.h"

namespace walkerscope::sim {

/// One machine's copy of one walker: its replicated values, and all the state derived from them.
class Copy {
public:
    struct Setup {
        bool display;
        bool onServer;
        Tick interpolationTicks;
    };

    /// Starts from the default values.
    Copy(const Context& context, World& world, const BodySample& body, const Setup& setup);

    /// Sets the starting state at tick 0, as if the copy had always had these values.
    void setInitialState(const Replicated& values);
    /// On a client: applies a snapshot's values and runs their callbacks.
    void receive(const WalkerSnapshot& snapshot, Tick serverTick, CallbackOrder order);

    // The change handlers. Callbacks never run on the server, which calls these itself after changing values().
    void onWord(const EventId& cause);
    void onSwapCounter(int hardpoint, const EventId& cause);
    void onJumpNumber(const EventId& cause);
    void onShieldHit(const EventId& cause);
    void onWreckState(const EventId& cause);
    void onSeats(const EventId& cause);

    /// Handles a press of the jump key on this machine. Returns the kind to request, and the event.
    std::pair<JumpKind, EventId> pressJump(const EventId& cause);

    void runTimers();
    void beforeStep();
    void afterStep();
    void record(State& state) const;

    const Context& context() const { return m_context; }
    Replicated& values() { return m_values; }
    const Replicated& values() const { return m_values; }
    const Mounts& mounts() const { return m_mounts; }
    Mover& mover() { return m_mover; }
    const Mover& mover() const { return m_mover; }
    const Transform& root() const { return m_mover.motion().root; }

private:
    Tick serverTick() const { return m_onServer ? m_context.now() : m_snapshotTick; }
    bool shouldOwnBody() const;
    Mover::Demands demands() const;
    EventId noteCallback(const std::string& name, Value value, const EventId& write) const;

    Context m_context;
    bool m_onServer;
    Replicated m_values;
    Tick m_snapshotTick = 0;
    bool m_new = true; ///< True until the first snapshot has been applied.
    Tick m_pressedAt = longAgo;
    Mounts m_mounts;
    SwapBars m_swapBars;
    JumpPlayer m_jump;
    Posture m_posture;
    Mover m_mover;
    Rig m_rig;
    std::optional<Presentation> m_presentation;
};

} // namespace walkerscope::sim
