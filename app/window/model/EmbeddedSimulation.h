#pragma once

#include "app/runs/SimulationHost.h"
#include "recordings/capture/Capture.h"

#include <thread>

namespace walkerscope::ui {

/// Runs a simulation as `serve` does, but on a thread of this process and over inproc://.
class EmbeddedSimulation {
public:
    /// `onFailure` is called on the simulation's thread. Throws Error.
    EmbeddedSimulation(const sim::Scenario& scenario, std::function<void(const std::string&)> onFailure)
        : m_host(scenario,
                 {.address = "inproc://simulation", .backlogBytes = backlogBytes, .network = m_network, .farewell = {}},
                 {}),
          m_thread([this, onFailure = std::move(onFailure)](const std::stop_token& stop) {
              try {
                  m_host.run([&stop] { return stop.stop_requested(); });
              } catch (const std::exception& error) {
                  onFailure(error.what());
              }
          })
    {
    }

    std::unique_ptr<Feed> feed() const { return publisherFeed({m_host.address()}, m_network); }

private:
    /// The only subscriber is there from the start, so the backlog only has to bridge a slow disk.
    static constexpr std::size_t backlogBytes = std::size_t{32} << 20;

    Network m_network;
    SimulationHost m_host;
    std::jthread m_thread; ///< Declared last, so that it ends before the host is destroyed.
};

} // namespace walkerscope::ui
