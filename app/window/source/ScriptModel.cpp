#include "app/window/source/ScriptModel.h"

#include "app/window/model/Comparisons.h"
#include "inspector/model/text/FieldText.h"
#include "protocol/model/RunTraits.h"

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
        return {.problem = "The scripts of this run were not found. Drop the mod's folder here to see them."};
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

std::vector<LintFinding> lintFindingsOf(const sim::Scripts& scripts, const enforce::LintResult& lint)
{
    std::vector<LintFinding> findings;
    for (const enforce::Finding& finding : lint.findings) {
        QString fix = qs(finding.help + '.');
        fix.front() = fix.front().toUpper();
        findings.push_back({std::string(finding.rule->name), finding.rule->level == enforce::Rule::Error,
                            scripts.nameOf(*finding.script), finding.script->lineOf(finding.range.begin),
                            finding.message, qs(finding.rule->explanation).remove('`').simplified().toStdString(),
                            fix.toStdString()});
    }
    for (const auto& [script, error] : lint.unparsed)
        findings.push_back({"cannot be read", true, scripts.nameOf(*script), script->lineOf(error.range.begin),
                            error.message, "The script has a syntax error, so nothing else in it was checked.",
                            "Correct this line, and save the file."});
    return findings;
}

/// Returns the mod's and its dependencies' scripts, without the class that only prints records.
std::set<const enforce::Script*> ownScriptsOf(const sim::Scripts& scripts)
{
    const auto printsRecords = [](const enforce::ClassDeclaration* declared) { return declared->name == "WKS_Record"; };
    std::set<const enforce::Script*> own;
    for (const auto& [script, origin] : scripts.program().sources()) {
        if ((origin == enforce::Origin::Mod || origin == enforce::Origin::Dependency) &&
            std::ranges::none_of(script->classes, printsRecords))
            own.insert(script.get());
    }
    return own;
}

const std::string* findVariable(const Step& step, const std::string& name)
{
    for (const Step::Variables* variables : {&step.locals, step.members.get()}) {
        const auto found = std::ranges::find(*variables, name, &Step::Variables::value_type::first);
        if (found != variables->end())
            return &found->second;
    }
    return nullptr;
}

} // namespace

ScriptModel::ScriptModel(Session& session, SourceOpener& sources) : m_session(session), m_sources(sources)
{
    connect(&sources, &SourceOpener::modOpened, this, &ScriptModel::showMod);
    connect(&sources, &SourceOpener::scriptsGiven, this, &ScriptModel::loadRun);
    connect(&session, &Session::valuePicked, this, &ScriptModel::goToWriter);
    connect(&session, &Session::sourceWanted, this, [this](const std::string& file, int line) {
        if (goToNamed({file, line}, {}) || !m_scripts)
            return;
        m_location.caption = qformat("{} is not among the scripts that were given.", file);
        emit moved();
    });
    connect(&m_loader, &Worker::failed, &m_session.notices(), &Notices::complain);
    connect(&m_watcher, &SaveWatcher::saved, this, [this] {
        m_loader.start("Reading the scripts", [this, folders = *m_mod](const Progress&) {
            return [this, mod = readModInput(folders)] { showMod(mod); };
        });
    });
    session.onChange(Session::NewRecording, this, [this] {
        m_mod.reset();
        m_watcher.watch({});
        m_choose = {};
        m_afterSteps = {};
        m_afterTracing = {};
        loadRun();
    });
    session.onChange(Session::Playhead | Session::Selection, this, [this] {
        if (m_isWatched)
            loadSteps();
    });
    session.onChange(Session::Focus, this, [this] { followFocus(); });
}

void ScriptModel::setWatched(bool watched)
{
    m_isWatched = watched;
    if (watched)
        loadSteps();
}

void ScriptModel::useScripts(std::shared_ptr<const sim::Scripts> scripts, enforce::LintResult lint)
{
    m_scripts = std::move(scripts);
    m_lint = std::move(lint);
    m_ownScripts = m_scripts ? ownScriptsOf(*m_scripts) : std::set<const enforce::Script*>();
    m_location = {m_scripts ? m_scripts->find(m_lastLocation.file) : nullptr, m_lastLocation.line};
    emit changed();
    m_session.setLintFindings(m_scripts ? lintFindingsOf(*m_scripts, m_lint) : std::vector<LintFinding>());
}

void ScriptModel::showMod(const ModInput& mod)
{
    m_mod = mod.folders;
    m_scenario.reset();
    m_problem.clear();
    m_watcher.watch(filesOf(*mod.scripts));
    useScripts(mod.scripts, mod.lint);
    if (!m_location.script && !m_lint.findings.empty())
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
    if (!traitsOf(m_session.header()).hasSource) {
        m_problem.clear();
        useScripts(nullptr, {});
        loadForLogs();
        return;
    }
    m_tracedUpTo = m_session.recording().ticks().last;
    m_loader.start("Tracing the scripts", [this, source = scenarioSourceOf(m_session, m_sources),
                                           header = m_session.header(), last = m_tracedUpTo](const Progress& progress) {
        auto run = std::make_shared<LoadedRun>(loadScriptsOf(source, header, last, progress));
        return [this, run,
                lint = run->scripts ? enforce::lint(run->scripts->program(), run->scripts->serverSystems)
                                    : enforce::LintResult()] {
            m_scenario = run->scenario;
            m_tracer = std::make_shared<sim::scripted::Stepper>(m_scenario);
            m_lines = std::move(run->lines);
            m_problem = run->problem;
            useScripts(run->scripts, lint);
            if (m_afterTracing && m_scenario)
                m_afterTracing();
            else if (!m_afterSteps && !m_choose)
                followFocus();
            m_afterTracing = {};
            loadSteps();
        };
    });
}

void ScriptModel::loadForLogs()
{
    const GivenScripts given = m_sources.givenScripts();
    if (producerOf(m_session.header()) != Producer::Logs || given.mods.empty())
        return;
    m_loader.start("Reading the scripts",
                   [this, folders = ScriptFolders{.mods = given.mods, .game = given.game}](const Progress&) {
                       return [this, scripts = std::make_shared<const sim::Scripts>(readScripts(folders))] {
                           useScripts(scripts, {});
                           followFocus();
                       };
                   });
}

ScriptModel::Turn ScriptModel::selectedTurn() const
{
    return {m_session.machine() < 0 ? "" : m_session.recording().machines()[m_session.machine()].name,
            m_session.playhead()};
}

SourceLine ScriptModel::lineOf(const Step& step) const
{
    return {m_scripts->nameOf(*step.site.script), step.site.line()};
}

void ScriptModel::loadSteps()
{
    if (!m_scenario || m_isVisiting || selectedTurn() == m_stepsOf)
        return;
    // A live run has grown since it was traced, and the user is looking back at the new part.
    if (m_session.playhead() > m_tracedUpTo &&
        m_session.playhead() < m_session.recording().ticks().last - sim::tickRate / 2 && !m_loader.isBusy())
        return loadRun();
    if (m_step >= 0)
        m_location.caption.clear();
    m_stepsOf = selectedTurn();
    m_tick = {};
    m_step = -1;
    m_hasSteps = false;
    emit moved();
    m_stepper.start({}, [this, tracer = m_tracer, turn = m_stepsOf](const Progress& progress) {
        auto trace = std::make_shared<sim::scripted::TickTrace>(
            tracer->traceTick(turn.machine, turn.tick, [&](Tick) { progress.report(0); }));
        return [this, trace] {
            m_tick = std::move(*trace);
            m_hasSteps = true;
            chooseStep();
            if (const auto command = std::exchange(m_afterSteps, {}))
                command();
        };
    });
}

void ScriptModel::chooseStep()
{
    const auto choose = std::exchange(m_choose, {});
    m_step = choose ? choose(m_tick.steps) : -1;
    if (m_step >= 0)
        return goTo({m_tick.steps[m_step].site.script, m_tick.steps[m_step].site.line(), std::exchange(m_caption, {})});
    // Follow the selected entity to a script that it runs, unless the user has picked a line.
    const auto first = std::ranges::find_if(m_tick.steps, [this](const Step& step) {
        return step.entity == m_session.entity() && stopsIn(step.site.script);
    });
    const auto isShown = [this](const Step& step) { return step.site.script == m_location.script; };
    const bool isPicked =
        !m_location.caption.isEmpty() || m_afterSteps || (m_location.script && m_cursor != m_lastLocation);
    if (!choose && first != m_tick.steps.end() && !isPicked && std::ranges::none_of(m_tick.steps, isShown))
        return goTo({first->site.script, first->site.line()});
    emit moved();
}

void ScriptModel::goTo(Location location)
{
    m_location = std::move(location);
    m_cursor = m_lastLocation = {m_scripts->nameOf(*m_location.script), m_location.line};
    emit moved();
}

void ScriptModel::setCursor(const SourceLine& line)
{
    if (std::exchange(m_cursor, line) != line)
        emit marksChanged();
}

void ScriptModel::visit(const Turn& turn, StepChooser choose, const QString& caption)
{
    const auto id = m_session.recording().findMachine(turn.machine);
    if (!id || !m_scenario)
        return;
    m_isVisiting = true;
    m_session.selectMachine(*id);
    m_session.seek(turn.tick);
    m_isVisiting = false;
    m_choose = std::move(choose);
    m_caption = caption;
    if (selectedTurn() == m_stepsOf && m_hasSteps)
        chooseStep();
    else
        loadSteps();
}

int ScriptModel::inspectedStep() const
{
    for (int at = m_step; at >= 0; at = m_tick.steps[at].caller) {
        if (m_tick.steps[at].site.script == m_location.script && m_tick.steps[at].site.line() == m_location.line)
            return at;
    }
    return m_step;
}

QString ScriptModel::describeVariable(const SourceLine& line, const std::string& name) const
{
    const enforce::Script* script = m_scenario ? m_scripts->find(line.file) : nullptr;
    if (!script)
        return {};
    const std::string plainName = name.starts_with("this.") ? name.substr(name.find('.') + 1) : name;
    if (const int step = inspectedStep(); step >= 0 && m_tick.steps[step].site.script == script) {
        if (const std::string* value = findVariable(m_tick.steps[step], plainName))
            return qformat("{} = {}\non {}, before line {} runs", plainName, *value, m_stepsOf.machine,
                           m_tick.steps[step].site.line());
    }
    for (const enforce::ClassDeclaration* declared : script->classes) {
        if (const FieldInfo* field =
                m_session.recording().fields().find(fmt::format("{}.{}", declared->name, plainName)))
            return nameWithValues(m_session, m_session.entity(), *field) + "\nat the end of this tick";
    }
    for (const Step& step : m_tick.steps) {
        if (step.entity != m_session.entity() || lineOf(step) != line)
            continue;
        if (const std::string* value = findVariable(step, plainName))
            return qformat("{} = {}\non {}, before this line runs", plainName, *value, m_stepsOf.machine);
    }
    return {};
}

} // namespace walkerscope::ui
