// A machine's timers.

#include "sim/scripted/machine/Machine.h"

#include <fmt/format.h>

namespace walkerscope::sim::scripted {

void Machine::callLater(const enforce::FunctionRef& function, std::int32_t delay, bool repeats,
                        enforce::Arguments arguments)
{
    constexpr std::size_t mostTimers = 10'000;
    if (m_timers.size() >= mostTimers)
        m_interpreter.fail(enforce::Fault::Limit,
                           fmt::format("more than {} calls are waiting in the call queue", mostTimers));
    m_interpreter.spendSteps(m_timers.size() / 8);
    // A timer that sets itself again, directly or through others, is a repeating one in all but name.
    const bool isAgain = std::ranges::count(m_activity.timers, function.callable->function) > 0;
    const Item* item = itemOf(function.self.get());
    Timer timer{function,
                std::move(arguments),
                static_cast<double>(m_run.now) * 1000 / tickRate + delay,
                delay,
                repeats,
                m_activity,
                m_run.now};
    timer.activity.isRoutine = repeats || m_activity.isRoutine || isAgain;
    std::shift_right(timer.activity.timers.begin(), timer.activity.timers.end(), 1);
    timer.activity.timers.front() = function.callable->function;
    if (isAgain) {
        timer.activity.root = m_run.now;
        timer.activity.cause = {};
    } else {
        const enforce::Site site = m_interpreter.site();
        timer.activity.cause = noteInStreak(
            streakAt(site), commonEvents.timerSet, item ? item->copy->id : presentEntity(),
            [&] { return Values().add("method", function.callable->name).add("delay", delay); }, site);
    }
    m_timers.push_back(std::move(timer));
}

void Machine::removeTimers(const enforce::ScriptValue& function)
{
    m_interpreter.spendSteps(m_timers.size() / 8);
    std::erase_if(m_timers, [&function](const Timer& timer) { return function.isSameAs(timer.function); });
}

void Machine::runTimers()
{
    const double now = static_cast<double>(m_run.now) * 1000 / tickRate;
    const auto isDue = [&](const Timer& timer) { return timer.due <= now + 1e-6 && timer.setAt < m_run.now; };
    for (auto due = std::ranges::find_if(m_timers, isDue); due != m_timers.end() && m_run.stopReason.empty();
         due = std::ranges::find_if(m_timers, isDue)) {
        Timer timer = *due;
        const enforce::Callable& callable = *timer.function.callable;
        const bool isOrphan = !callable.isStatic() && !timer.function.self;
        if (timer.repeats && !isOrphan) {
            due->due = std::max(due->due + due->delay, now);
            due->setAt = due->activity.root = m_run.now;
        } else {
            m_timers.erase(due);
        }
        if (isOrphan && !scenario().engine.timerRunsAfterDelete)
            continue;
        const Item* item = itemOf(timer.function.self.get());
        enter(timer.activity, [&] {
            m_activity.cause = noteInStreak(
                streakAt(callable.site()), commonEvents.timerFired, item ? item->copy->id : noEntity,
                [&] { return Values().add("method", callable.name); }, callable.site());
            enforce::ScriptValue self = timer.function.self;
            m_interpreter.call(callable, self, timer.arguments);
        });
    }
}

} // namespace walkerscope::sim::scripted
