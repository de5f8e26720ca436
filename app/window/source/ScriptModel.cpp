#include "app/window/source/ScriptModel.h"

#include "app/window/model/Comparisons.h"
#include "inspector/analysis/questions/Causes.h"
#include "inspector/analysis/text/EventText.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/model/Producer.h"
#include "recordings/store/Queries.h"

namespace walkerscope::ui {

namespace {

using sim::scripted::ScriptedScenario;
using sim::scripted::Step;

struct LoadedRun {
    std::shared_ptr<const sim::Scripts> scripts;
    std::shared_ptr<const ScriptedScenario> scenario; ///< Null if the scripts are not those that ran.
    sim::scripted::LineTrace lines;
    QString problem;
};

LoadedRun loadScriptsOf(const ScenarioSource& source, const Header& header, Tick lastTick, const Progress& progress)
try {
    if (const std::string lack = source.scripts->lack(); !lack.empty())
        return {.problem = "The scripts of this run are not at hand. Drop the mod's folder here to see them."};
    const auto scenario = std::dynamic_pointer_cast<const ScriptedScenario>(loadScenario(source, {}));
    if (!scenario)
        return {.problem = "The recording has no scenario that runs scripts."};
    if (!areTheSame(notesOn(*scenario->scripts).files, header.scripts.files))
        return {.scripts = scenario->scripts,
                .problem = "The scripts have changed since this run, so its lines may have moved, and it cannot be "
                           "stepped through."};
    return {scenario->scripts, scenario,
            traceLines(*scenario, lastTick, [&](Tick tick) { progress.report(tick, {0, lastTick}); })};
} catch (const Cancelled&) {
    throw;
} catch (const Error& error) {
    return {.problem = qs(error.what())};
}

/// The member behind a field: one that `show` names, or that the field is a part of. Null if it is none.
std::optional<std::pair<std::string, std::string>> memberBehind(const sim::scripted::EntityTemplate& entity,
                                                                const std::string& field)
{
    for (const auto& [shown, member] : entity.show) {
        if (std::ranges::any_of(shown, [&](const BuiltinField& part) { return namesField(field, part.info.name); }))
            return std::pair(entity.classes[member.item], member.name);
    }
    const std::size_t dot = field.find('.');
    if (dot == std::string::npos || std::ranges::count(entity.classes, field.substr(0, dot)) == 0)
        return std::nullopt;
    return std::pair(field.substr(0, dot), field.substr(dot + 1, field.find('.', dot + 1) - dot - 1));
}

} // namespace

ScriptModel::ScriptModel(Session& session, SourceOpener& sources) : m_session(session), m_sources(sources)
{
    connect(&sources, &SourceOpener::modOpened, this, &ScriptModel::showMod);
    connect(&sources, &SourceOpener::scriptsGiven, this, &ScriptModel::loadRun);
    connect(&session, &Session::valuePicked, this, &ScriptModel::goToWriter);
    connect(&m_loader, &Worker::failed, &m_session.notices(), &Notices::complain);
    connect(&m_watcher, &SaveWatcher::saved, this, [this] {
        m_loader.start("Reading the scripts", [this, folders = *m_mod](const Progress&) {
            return [this, mod = readModInput(folders)] { showMod(mod); };
        });
    });
    session.onChange(Session::NewRecording, this, [this] {
        m_mod.reset();
        m_watcher.watch({});
        loadRun();
    });
    session.onChange(Session::Playhead | Session::Selection, this, [this] { loadSteps(); });
    session.onChange(Session::Focus, this, [this] { followFocus(); });
}

void ScriptModel::showMod(const ModInput& mod)
{
    m_mod = mod.folders;
    m_scenario.reset();
    m_problem.clear();
    m_scripts = mod.scripts;
    m_lint = mod.lint;
    m_watcher.watch(filesOf(*m_scripts));
    m_place = {m_scripts->find(m_lastPlace.first), m_lastPlace.second};
    emit changed();
    if (!m_place.script && !m_lint.findings.empty())
        goTo({m_lint.findings[0].script, m_lint.findings[0].script->lineOf(m_lint.findings[0].range.begin)});
}

void ScriptModel::loadRun()
{
    m_stepper.cancel();
    m_loader.cancel();
    m_scenario.reset();
    m_tick = {};
    m_step = -1;
    m_stepsOf = {};
    if (producerOf(m_session.header()) != Producer::Scripts) {
        m_scripts.reset();
        m_problem.clear();
        m_place = {};
        m_lint = {};
        emit changed();
        return;
    }
    m_tracedUpTo = m_session.recording().ticks().last;
    m_loader.start("Tracing the scripts", [this, source = scenarioSourceOf(m_session, m_sources),
                                           header = m_session.header(), last = m_tracedUpTo](const Progress& progress) {
        auto run = std::make_shared<LoadedRun>(loadScriptsOf(source, header, last, progress));
        return [this, run, lint = run->scripts ? enforce::lint(run->scripts->program()) : enforce::LintResult()] {
            m_scripts = run->scripts;
            m_scenario = run->scenario;
            m_tracer = std::make_shared<sim::scripted::Stepper>(m_scenario);
            m_lines = std::move(run->lines);
            m_problem = run->problem;
            m_lint = lint;
            m_place = {m_scripts ? m_scripts->find(m_lastPlace.first) : nullptr, m_lastPlace.second};
            emit changed();
            loadSteps();
            followFocus();
        };
    });
}

std::pair<std::string, Tick> ScriptModel::selection() const
{
    return {m_session.machine() < 0 ? "" : m_session.recording().machines()[m_session.machine()].name,
            m_session.playhead()};
}

void ScriptModel::loadSteps()
{
    if (!m_scenario || m_isVisiting || selection() == m_stepsOf)
        return;
    // A live run has gone on.
    if (m_session.playhead() > m_tracedUpTo &&
        m_session.playhead() < m_session.recording().ticks().last - sim::tickRate / 2 && !m_loader.isBusy())
        return loadRun();
    m_stepsOf = selection();
    m_tick = {};
    m_step = -1;
    m_hasSteps = false;
    emit moved();
    m_stepper.start({}, [this, tracer = m_tracer, of = m_stepsOf](const Progress& progress) {
        auto trace = std::make_shared<sim::scripted::TickTrace>(
            tracer->traceTick(of.first, of.second, [&](Tick) { progress.report(0); }));
        return [this, trace] {
            m_tick = std::move(*trace);
            m_hasSteps = true;
            chooseStep();
        };
    });
}

void ScriptModel::chooseStep()
{
    const auto choose = std::exchange(m_choose, {});
    m_step = choose && !m_tick.steps.empty() ? std::min(choose(m_tick.steps), static_cast<int>(m_tick.steps.size()) - 1)
                                             : -1;
    if (m_step >= 0)
        return goTo({m_tick.steps[m_step].site.script, m_tick.steps[m_step].site.line(), std::exchange(m_caption, {})});
    // It follows the selection, unless the user has asked for a line.
    const auto first = std::ranges::find(m_tick.steps, m_session.entity(), &Step::entity);
    const auto isShown = [this](const Step& step) { return step.site.script == m_place.script; };
    if (!choose && first != m_tick.steps.end() && m_place.caption.isEmpty() &&
        std::ranges::none_of(m_tick.steps, isShown))
        return goTo({first->site.script, first->site.line()});
    emit moved();
}

void ScriptModel::goTo(Place place)
{
    m_place = std::move(place);
    m_lastPlace = {m_scripts->nameOf(*m_place.script), m_place.line};
    emit moved();
}

void ScriptModel::visit(const std::string& machine, Tick tick, std::function<int(const Steps&)> choose,
                        const QString& caption)
{
    const auto id = m_session.recording().findMachine(machine);
    if (!id || !m_scenario)
        return;
    m_isVisiting = true;
    m_session.selectMachine(*id);
    m_session.seek(tick);
    m_isVisiting = false;
    m_choose = std::move(choose);
    m_caption = caption;
    if (selection() == m_stepsOf && m_hasSteps)
        chooseStep();
    else
        loadSteps();
}

void ScriptModel::goToRun(const enforce::Script& script, int line, const std::string& machine, Tick tick)
{
    visit(machine, tick, [&script, line](const Steps& steps) {
        return static_cast<int>(
            std::ranges::find_if(
                steps, [&](const Step& step) { return step.site.script == &script && step.site.line() == line; }) -
            steps.begin());
    });
}

void ScriptModel::visitEvent(const Event& event, const QString& caption)
{
    const enforce::Script* script = m_scripts ? m_scripts->find(event.values.text("file")) : nullptr;
    const int line = static_cast<int>(event.values.integer("line").value_or(0));
    if (!script)
        return;
    goTo({script, line, caption});
    if (std::pair(event.id.machine, event.tick) != selection())
        return;
    // The last time that its line began before it; or where it names a method, the first statement after it.
    visit(
        event.id.machine, event.tick,
        [script, line, counter = event.id.counter](const Steps& steps) {
            const auto after = std::ranges::lower_bound(steps, counter, {}, &Step::eventCount);
            const auto own = std::find_if(std::make_reverse_iterator(after), steps.rend(), [&](const Step& step) {
                return step.site.script == script && step.site.line() == line;
            });
            if (own != steps.rend())
                return static_cast<int>(steps.rend() - own - 1);
            return after != steps.end() && after->site.script == script ? static_cast<int>(after - steps.begin()) : -1;
        },
        caption);
}

void ScriptModel::followFocus()
{
    if (!m_scripts || !m_session.focusedEvent())
        return;
    // Once the rest of the selection has followed the focus.
    QTimer::singleShot(0, this, [this, focused = *m_session.focusedEvent()] {
        const std::vector<Event> chain = analysis::causesOf(m_session.recording(), focused).events;
        const auto nearest = std::find_if(chain.rbegin(), chain.rend(),
                                          [](const Event& event) { return event.values.find("line") != nullptr; });
        if (nearest != chain.rend())
            visitEvent(*nearest,
                       qformat("{} at {}: {}", nearest->id.machine, formatTime(nearest->tick, sim::tickRate, 2),
                               analysis::describe(*nearest, m_session.header()).title));
    });
}

void ScriptModel::goToWriter(MachineId machine, const std::string& field)
{
    const EntityId entity = m_session.entity();
    const sim::scripted::EntityNumber number =
        m_scenario && entity != noEntity ? m_scenario->findEntity(m_session.recording().entityName(entity)) : 0;
    const auto member = number != 0 ? memberBehind(m_scenario->entity(number), field) : std::nullopt;
    if (!member)
        return;
    const Recording& recording = m_session.recording();
    std::optional<Event> last;
    forEachEvent(recording, machine, {0, m_session.playhead()}, Direction::Backward, [&](const Event& event) {
        const bool setsIt = event.kind == commonEvents.scriptWrite || event.kind == commonEvents.callback;
        const bool makesCopy = (event.kind == commonEvents.streamIn && !m_scenario->entity(number).isLoadtime) ||
                               event.kind == commonEvents.entitySpawned;
        if (event.entity == entity && setsIt &&
            event.values.text(commonEvents.scriptWrite["field"]) == member->first + '.' + member->second)
            last = event;
        return !last && (event.entity != entity || !makesCopy);
    });
    if (last && last->kind == commonEvents.callback)
        last = recording.event(last->cause);
    if (last && last->kind == commonEvents.scriptWrite)
        return m_session.focusOn(*last);
    if (const enforce::Member declared = m_scripts->program().findClass(member->first)->member(member->second))
        goTo({declared.owner->script, declared.owner->script->lineOf(declared.variable->range.begin),
              qformat("No line has written {} on {}: it has its first value", member->second,
                      recording.machines()[machine].name)});
}

void ScriptModel::step(Direction direction, Stride stride)
{
    if (!m_scenario || !m_hasSteps)
        return;
    const int sign = direction == Direction::Forward ? 1 : -1;
    if (const auto next = m_tick.next(m_step, sign, stride))
        return visit(m_stepsOf.first, m_stepsOf.second, [next](const Steps&) { return *next; });
    if (const auto tick =
            nextBusyTick(m_lines, selection().first, selection().second, sign, m_session.recording().ticks()))
        visit(m_stepsOf.first, *tick, [sign](const Steps&) { return sign > 0 ? 0 : INT_MAX; });
}

} // namespace walkerscope::ui
