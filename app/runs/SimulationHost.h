#pragma once

#include "app/runs/Runs.h"
#include "protocol/transport/Publisher.h"

namespace walkerscope {

/// Runs a simulation by the wall clock, publishes its frames and obeys its subscribers' control messages. `serve` and
/// the window's embedded simulation both use this class.
class SimulationHost {
public:
    static constexpr double slowest = 1.0 / 64;
    static constexpr double fastest = 1e6;

    /// How far a scenario with scripts is simulated in advance, to find the caveats of its findings.
    static constexpr Tick lookAhead = Tick{600} * sim::tickRate;

    struct Pace {
        double speed = 1;
        bool paused = false;
    };

    /// Binds, and publishes tick 0. Throws Error.
    SimulationHost(const sim::Scenario& scenario, PublisherOptions options, Pace pace);

    const std::string& address() const { return m_publisher.address(); }
    /// Runs until `shouldStop` returns true, even after the last tick. Calls it at least twenty times a second.
    void run(const std::function<bool()>& shouldStop);
    RunEnd end() const { return endOf(*m_simulation); }

private:
    using Clock = std::chrono::steady_clock;

    void begin(const sim::Scenario& scenario);
    void handleControl(const Control& control);
    void step();
    void announceState();

    Publisher m_publisher;
    ScenarioSource m_source; ///< A restart uses the same scripts, whatever its text names.
    std::unique_ptr<sim::Simulation> m_simulation;
    Pace m_pace;
    Tick m_pendingSteps = 0;
    Clock::time_point m_nextStep;
};

} // namespace walkerscope
