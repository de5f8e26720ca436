#include "sim/scripted/debug/Trace.h"

#include "sim/scripted/ScriptedSimulation.h"

namespace walkerscope::sim::scripted {
namespace {

using Frames = std::deque<enforce::Interpreter::Frame>;

void runWatched(const ScriptedScenario& scenario, Tick lastTick, const TickListener& listener, StatementWatcher watcher)
{
    ScriptedSimulation simulation(scenario, std::move(watcher));
    for (; simulation.tick() < lastTick && !simulation.finished(); simulation.step()) {
        if (listener)
            listener(simulation.tick());
    }
}

std::string textOf(const enforce::ScriptValue& value)
{
    return value.unknown() ? "unknown: " + std::string(value.unknown()->source) : listed({&value, 1}).substr(0, 300);
}

/// With the members of an object that is no entity, one level down.
void addVariable(enforce::Types& types, Step::Variables& variables, const std::string& name,
                 const enforce::ScriptValue& value)
{
    constexpr std::size_t mostMembers = 24;
    variables.emplace_back(name, textOf(value));
    const enforce::Object* object = value.object();
    if (!object || !object->label.empty() || object->fields.size() > mostMembers)
        return;
    for (const enforce::Field& field : types.layoutOf(*object->type).fields)
        variables.emplace_back(name + '.' + std::string(field.variable->name), textOf(object->fields[field.index]));
}

class StepRecorder {
public:
    TickTrace trace;

    void add(const Machine& machine)
    {
        trace.isCut = trace.steps.size() >= TickTrace::mostSteps;
        if (trace.isCut)
            return;
        const enforce::Interpreter& interpreter = machine.interpreter();
        const Frames& frames = interpreter.frames();
        const auto& frame = frames.back();
        Step step{{frame.scope.script, frame.byte}, frame.callable ? frame.callable->name : "",
                  static_cast<int>(frames.size()),  -1,
                  machine.presentEntity(),          machine.eventCount()};
        for (auto outer = frames.rbegin() + 1; outer != frames.rend() && step.caller < 0; ++outer)
            step.caller = m_lastSteps.contains(outer->serial) ? m_lastSteps[outer->serial] : -1;
        for (std::size_t i = frame.firstLocal; i < interpreter.locals().size(); ++i) {
            const auto& local = interpreter.locals()[i];
            addVariable(interpreter.types(), step.locals, std::string(local.name),
                        local.lasting ? *local.lasting : local.value);
        }
        Step::Variables members;
        const enforce::Object* self = frame.self.object();
        for (const enforce::Field& field :
             self ? std::span(interpreter.types().layoutOf(*self->type).fields) : std::span<const enforce::Field>()) {
            if (field.scope.isUsers() || !frame.scope.isUsers())
                members.emplace_back(field.variable->name, textOf(self->fields[field.index]));
        }
        const bool areAsBefore = !trace.steps.empty() && *trace.steps.back().members == members;
        step.members = areAsBefore ? trace.steps.back().members : std::make_shared<Step::Variables>(std::move(members));
        m_lastSteps[frame.serial] = static_cast<int>(trace.steps.size());
        trace.steps.push_back(std::move(step));
    }

private:
    std::map<std::uint64_t, int> m_lastSteps; ///< By frame.
};

} // namespace

LineTrace traceLines(const ScriptedScenario& scenario, Tick lastTick, const TickListener& listener)
{
    LineTrace trace;
    runWatched(scenario, lastTick, listener, [&trace](const Machine& machine) {
        const auto& frame = machine.interpreter().frames().back();
        const Tick now = machine.run().now;
        std::vector<LineRun>& runs = trace[frame.scope.script][frame.scope.script->lineOf(frame.byte)];
        const auto recent = std::span(runs).last(std::min(runs.size(), 4 * sim::limits::clients));
        const auto own = std::find_if(recent.rbegin(), recent.rend(),
                                      [&](const LineRun& run) { return run.machine == machine.name(); });
        LineRun& run = own != recent.rend() && own->ticks.last >= now - 1
                           ? *own
                           : runs.emplace_back(LineRun{machine.name(), {now, now}});
        run.ticks.last = now;
        ++run.count;
    });
    return trace;
}

TickTrace traceTick(const ScriptedScenario& scenario, const std::string& machine, Tick tick,
                    const TickListener& listener)
{
    StepRecorder recorder;
    runWatched(scenario, tick, listener, [&](const Machine& running) {
        if (running.run().now == tick && running.name() == machine &&
            running.interpreter().frames().back().scope.origin != enforce::Origin::Engine)
            recorder.add(running);
    });
    return std::move(recorder.trace);
}

} // namespace walkerscope::sim::scripted
