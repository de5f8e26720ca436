#include "app/window/EmbeddedSimulation.h"

namespace walkerscope::ui {

/// Its one subscriber is there from the start, so the backlog only has to bridge a slow disk.
constexpr std::size_t backlogBytes = std::size_t{32} << 20;

EmbeddedSimulation::EmbeddedSimulation(const sim::Scenario& scenario, std::function<void(const std::string&)> onFailure)
    : m_host(scenario,
             {.address = "inproc://simulation", .backlogBytes = backlogBytes, .network = m_network, .farewell = {}},
             {}),
      m_thread([this, onFailure = std::move(onFailure)] {
          try {
              m_host.run([this] { return m_stopping.load(); });
          } catch (const std::exception& error) {
              onFailure(error.what());
          }
      })
{
}

EmbeddedSimulation::~EmbeddedSimulation()
{
    m_stopping = true;
    m_thread.join();
}

} // namespace walkerscope::ui
