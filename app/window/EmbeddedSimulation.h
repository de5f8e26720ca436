#pragma once

#include "app/runs/SimulationHost.h"
#include "recordings/capture/Capture.h"

#include <atomic>
#include <thread>

namespace walkerscope::ui {

/// What `serve` does, on a thread and over inproc://.
class EmbeddedSimulation {
public:
    /// `onFailure` is called on its thread. Throws Error.
    EmbeddedSimulation(const sim::Scenario& scenario, std::function<void(const std::string&)> onFailure);
    ~EmbeddedSimulation();

    std::unique_ptr<Feed> feed() const { return publisherFeed({m_host.address()}, m_network); }

private:
    Network m_network;
    SimulationHost m_host;
    std::atomic<bool> m_stopping = false;
    std::thread m_thread;
};

} // namespace walkerscope::ui
