// ScriptModel's steps and breakpoints. The run is recorded, so both only move the playhead, in either direction.

#include "app/window/source/ScriptLines.h"
#include "app/window/source/ScriptModel.h"

namespace walkerscope::ui {
namespace {

int signOfDirection(Direction direction)
{
    return direction == Direction::Forward ? 1 : -1;
}

/// Returns the index of the nearest step after `from` that is wanted, or -1. For `sign` -1 it looks back. With `from`
/// -1 it looks at all steps.
int findStep(const ScriptModel::Steps& steps, int from, int sign,
             const std::function<bool(const sim::scripted::Step&)>& isWanted)
{
    const auto count = static_cast<int>(steps.size());
    for (int index = from < 0 && sign < 0 ? count - 1 : from + sign; index >= 0 && index < count; index += sign) {
        if (isWanted(steps[index]))
            return index;
    }
    return -1;
}

} // namespace

void ScriptModel::setOptions(const Options& options)
{
    m_options = options;
    emit marksChanged();
}

bool ScriptModel::stopsIn(const enforce::Script* script) const
{
    return m_options.stepsIntoGame || m_ownScripts.contains(script);
}

bool ScriptModel::hasStepsOrRetries(std::function<void()> retry)
{
    if (!m_scenario)
        return false;
    emit m_session.commandWanted("stop");
    loadSteps();
    if (!m_hasSteps || !m_scenario)
        m_afterSteps = std::move(retry);
    return m_hasSteps && m_scenario;
}

void ScriptModel::step(Direction direction, Stride stride)
{
    if (!hasStepsOrRetries([this, direction, stride] { step(direction, stride); }))
        return;
    const int sign = signOfDirection(direction);
    const auto stops = [this](const sim::scripted::Step& step) { return stopsIn(step.site.script); };
    int next = m_tick.next(m_step, sign, stride).value_or(-1);
    if (next >= 0 && !stops(m_tick.steps[next]))
        next = findStep(m_tick.steps, next, sign, stops);
    if (next >= 0)
        return visit(m_stepsOf, [next](const Steps&) { return next; });
    sim::scripted::LineTrace lines;
    std::ranges::copy_if(m_lines, std::inserter(lines, lines.end()),
                         [this](const auto& script) { return stopsIn(script.first); });
    if (const auto tick = nextBusyTick(lines, m_stepsOf.machine, m_stepsOf.tick, sign, m_session.recording().ticks()))
        visit({m_stepsOf.machine, *tick},
              [sign, stops](const Steps& steps) { return findStep(steps, -1, sign, stops); });
}

void ScriptModel::toggleBreakpoint(const SourceLine& line)
{
    const enforce::Script* script = m_scripts ? m_scripts->find(line.file) : nullptr;
    if (m_breakpoints.erase(line) == 0 && script) {
        const auto statement = statementLineFrom(*script, line.line);
        if (!statement)
            return m_session.notices().inform(qformat("Line {} has no statement to stop at.", line.line));
        m_cursor = {line.file, *statement};
        if (!m_breakpoints.insert(m_cursor).second)
            m_breakpoints.erase(m_cursor);
    }
    emit marksChanged();
}

void ScriptModel::clearBreakpoints()
{
    m_breakpoints.clear();
    emit marksChanged();
}

void ScriptModel::continueRun(Direction direction)
{
    if (m_breakpoints.empty())
        m_session.notices().inform("There is no breakpoint. Click a line's number in Source to set one.");
    else
        runTo(m_breakpoints, direction);
}

void ScriptModel::runToCursor(Direction direction)
{
    const enforce::Script* script = m_scripts ? m_scripts->find(m_cursor.file) : nullptr;
    if (const auto statement = script ? statementLineFrom(*script, m_cursor.line) : std::nullopt)
        runTo({{m_cursor.file, *statement}}, direction);
    else
        m_session.notices().inform("Click a line inside a function first.");
}

ScriptModel::StepChooser ScriptModel::chooserOf(std::set<SourceLine> lines, int sign) const
{
    return [this, lines = std::move(lines), sign](const Steps& steps) {
        return findStep(steps, -1, sign, [&](const sim::scripted::Step& step) { return lines.contains(lineOf(step)); });
    };
}

void ScriptModel::goToRun(const SourceLine& line, const std::string& machine, Tick tick)
{
    visit({machine, tick}, chooserOf({line}, 1));
}

void ScriptModel::runTo(const std::set<SourceLine>& lines, Direction direction)
{
    if (!hasStepsOrRetries([this, lines, direction] { runTo(lines, direction); }))
        return;
    const int sign = signOfDirection(direction);
    const int next = findStep(m_tick.steps, m_step, sign,
                              [&](const sim::scripted::Step& step) { return lines.contains(lineOf(step)); });
    if (next >= 0)
        visit(m_stepsOf, [next](const Steps&) { return next; });
    else
        runOnTo(lines, selectedTurn(), sign);
}

void ScriptModel::runOnTo(const std::set<SourceLine>& lines, const Turn& from, int sign)
{
    const bool forward = sign > 0;
    const TickRange all = m_session.recording().ticks();
    if (const auto turn = nextTurnWith(lines, from, sign))
        return visit(*turn, chooserOf(lines, sign));
    // A live run may have gone on since it was traced. After one more trace, the answer is good enough.
    if (m_tracedUpTo < all.last && !m_afterTracing) {
        loadRun();
        m_afterTracing = [this, lines, from, sign] { runOnTo(lines, from, sign); };
    } else if (const auto turn = nextTurnWith(lines, {from.machine, forward ? all.first - 1 : all.last + 1}, sign)) {
        visit(*turn, chooserOf(lines, sign),
              forward ? "Started again from the beginning" : "Started again from the end");
    } else {
        m_session.notices().inform(qformat("{} in this run{}.",
                                           lines.size() == 1 ? fmt::format("Line {} never ran", lines.begin()->line)
                                                             : "None of those lines ran",
                                           m_options.staysOnMachine ? " on " + from.machine : ""));
    }
}

std::optional<ScriptModel::Turn> ScriptModel::nextTurnWith(const std::set<SourceLine>& lines, const Turn& from,
                                                           int sign) const
{
    sim::scripted::LineTrace runs;
    for (const auto& [file, line] : lines) {
        const auto script = m_lines.find(m_scripts->find(file));
        if (script != m_lines.end() && script->second.contains(line))
            runs[script->first][line] = script->second.at(line);
    }
    // Within a tick, the machines take their turns in the recording's order.
    const Recording& recording = m_session.recording();
    std::vector<MachineId> machines = recording.machineOrder();
    if (sign < 0)
        std::ranges::reverse(machines);
    std::optional<Turn> nearest;
    bool comesLater = false;
    for (const MachineId id : machines) {
        const std::string& machine = recording.machines()[id].name;
        const auto tick =
            nextBusyTick(runs, machine, comesLater ? from.tick - sign : from.tick, sign, recording.ticks());
        if (tick && (!m_options.staysOnMachine || machine == from.machine) &&
            (!nearest || (*tick - nearest->tick) * sign < 0))
            nearest = Turn{machine, *tick};
        comesLater = comesLater || machine == from.machine;
    }
    return nearest;
}

} // namespace walkerscope::ui
