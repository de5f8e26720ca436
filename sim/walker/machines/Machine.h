#pragma once

#include "sim/walker/combat/ShotsInFlight.h"
#include "sim/walker/machines/Copy.h"
#include "sim/walker/scenario/WalkerScenario.h"

namespace walkerscope::sim {

/// The base class of Server and Client: a clock, a Bullet world, copies, player inputs and the order of a tick. The
/// scenario and the terrain represent the game's files, which every machine has. They must outlive the machine.
class Machine {
public:
    Machine(const WalkerScenario& scenario, const Terrain& terrain, std::string name, bool display);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    virtual ~Machine() = default;

    void step(Tick now, std::span<const Action* const> actions);
    /// Records an action of the coming tick that was meant for a machine that is not connected.
    void noteUndeliverable(const Action& action, Tick now);
    /// Writes the machine's state into the frame and moves the tick's events there. Reuses the frame's storage.
    void record(Frame& frame);

    const std::string& name() const { return m_log.machine; }

protected:
    virtual void receivePackets() = 0;
    /// Performs an action that is not a player's key press.
    virtual void performSpecial(const Action& action, const EventId& input) = 0;
    virtual void request(Request request) = 0;
    virtual void runRules() = 0;
    virtual void send() = 0;
    /// Adds the fields that only this kind of machine has.
    virtual void recordExtras(Frame& frame) const = 0;

    const WalkerScenario& scenario() const { return m_scenario; }
    Context context(EntityId walker = noEntity) { return {m_scenario.rules, m_log, walker}; }
    Tick now() const { return m_log.now; }
    bool display() const { return m_display; }
    bool sendsInThisTick() const;
    World& world() { return m_world; }
    ShotsInFlight& shots() { return m_shots; }

    /// Returns the copies, indexed by id - 1. An entry is null if this machine has no copy.
    const std::vector<std::unique_ptr<Copy>>& copies() const { return m_copies; }
    Copy* copy(EntityId walker) const { return m_copies[walker - 1].get(); }
    Copy& addCopy(EntityId walker, const BodySample& body);
    void removeCopy(EntityId walker) { m_copies[walker - 1].reset(); }

private:
    void perform(const Action& action);

    const WalkerScenario& m_scenario;
    bool m_display;
    EventLog m_log;
    World m_world;
    ShotsInFlight m_shots;
    std::vector<std::unique_ptr<Copy>> m_copies;
};

} // namespace walkerscope::sim
