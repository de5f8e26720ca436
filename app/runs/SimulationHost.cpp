#include "app/runs/SimulationHost.h"

#include "app/runs/Caveats.h"

#include <fmt/format.h>

namespace walkerscope {
namespace {

using namespace std::chrono_literals;

/// Returns false for NaN.
bool within(double number, double least, double most)
{
    return number >= least && number <= most;
}

} // namespace

SimulationHost::SimulationHost(const sim::Scenario& scenario, PublisherOptions options, Pace pace)
    : m_publisher(std::move(options)), m_pace(pace)
{
    begin(scenario);
}

void SimulationHost::begin(const sim::Scenario& scenario)
{
    m_simulation = scenario.start();
    m_source = sourceOf(scenario, "scenario");
    m_pendingSteps = 0;
    Header header = newRunHeader(*m_simulation);
    header.takesControl = true;
    m_publisher.beginRun(std::move(header), m_pace.paused ? RunState::Paused : RunState::Running);
    for (const Frame& frame : m_simulation->frames())
        m_publisher.publish(frame);
    announceState();
}

void SimulationHost::announceState()
{
    const RunState unfinished = m_pace.paused ? RunState::Paused : RunState::Running;
    m_publisher.setState(m_simulation->finished() ? RunState::Ended : unfinished, m_pace.speed);
    m_nextStep = Clock::now();
}

void SimulationHost::run(const std::function<bool()>& shouldStop)
{
    constexpr Clock::duration longestWait = 50ms;
    while (!shouldStop()) {
        const bool stepping = !m_simulation->finished() && (!m_pace.paused || m_pendingSteps > 0);
        const Clock::duration untilStep = m_pendingSteps > 0 ? 0s : m_nextStep - Clock::now();
        const auto timeout =
            std::chrono::ceil<std::chrono::microseconds>(stepping ? std::min(untilStep, longestWait) : longestWait);
        const auto requests = m_publisher.takeControl(timeout);
        for (const ControlRequest& request : requests) {
            try {
                handleControl(request.control);
            } catch (const Error& error) {
                m_publisher.refuse(request, error.what());
            }
        }
        if (stepping && requests.empty() && (m_pendingSteps > 0 || Clock::now() >= m_nextStep))
            step();
    }
    // Subscribers finish their recordings on the end message.
    m_publisher.setState(RunState::Ended, m_pace.speed);
}

void SimulationHost::step()
{
    m_simulation->step();
    for (const Frame& frame : m_simulation->frames())
        m_publisher.publish(frame);
    m_pendingSteps = std::max<Tick>(0, m_pendingSteps - 1);
    // After a stall, the simulation continues from now and does not rush to catch up.
    const std::chrono::duration<double> interval(1 / (sim::tickRate * m_pace.speed));
    m_nextStep = std::max(m_nextStep, Clock::now() - 250ms) + std::chrono::round<Clock::duration>(interval);
    if (m_simulation->finished())
        announceState();
}

void SimulationHost::handleControl(const Control& control)
{
    switch (control.command) {
    case Control::Command::Pause:
    case Control::Command::Resume:
        m_pace.paused = control.command == Control::Command::Pause;
        m_pendingSteps = 0;
        break;
    case Control::Command::Step:
        if (!within(control.amount, 1, sim::limits::seconds * sim::tickRate))
            throw Error(fmt::format("cannot step {} ticks", control.amount));
        m_pace.paused = true;
        m_pendingSteps += static_cast<Tick>(control.amount);
        break;
    case Control::Command::Speed:
        if (!within(control.amount, slowest, fastest))
            throw Error(fmt::format("the speed must be from {} to {}, not {}", slowest, fastest, control.amount));
        m_pace.speed = control.amount;
        break;
    case Control::Command::Action: m_simulation->inject(control.action); return;
    case Control::Command::Restart:
        begin(*loadScenarioToKeep(control.scenario.empty() ? m_source : m_source.withText(control.scenario, "scenario"),
                                  control.overrides, {}, lookAhead));
        return;
    default: throw Error("this publisher does not know that command");
    }
    announceState();
}

} // namespace walkerscope
