#include "app/window/model/EmbeddedSimulation.h"

namespace walkerscope::ui {

namespace {

/// The only subscriber is there from the start, so the backlog only has to bridge a slow disk.
constexpr std::size_t backlogBytes = std::size_t{32} << 20;

} // namespace

EmbeddedSimulation::EmbeddedSimulation(const sim::Scenario& scenario)
    : m_host(scenario,
             {.address = "inproc://simulation", .backlogBytes = backlogBytes, .network = m_network, .farewell = {}},
             {}),
      m_thread([this](const std::stop_token& stop) { run(stop); })
{
}

void EmbeddedSimulation::run(const std::stop_token& stop)
try {
    m_host.run([&stop] { return stop.stop_requested(); });
} catch (const std::exception& error) {
    QMetaObject::invokeMethod(
        this, [this, reason = std::string(error.what())] { emit failed(reason); }, Qt::QueuedConnection);
}

} // namespace walkerscope::ui
