#include "app/window/Comparisons.h"

#include "inspector/analysis/CheckRunner.h"
#include "inspector/model/DiskCache.h"

#include <fmt/ranges.h>

namespace walkerscope::ui {

namespace {

/// A change of latency shows in the link's figures at once, which is no news. What the entities do is.
std::optional<analysis::Difference> firstDifference(const Recording& shown, const Recording& other,
                                                    const Progress& progress)
{
    for (const auto& field :
         analysis::diff(shown, other, {.ticks = shown.ticks().intersected(other.ticks())}, progress)) {
        if (!field.first.entity.empty() && field.first.field != "net.snapshotTick")
            return field.first;
    }
    return std::nullopt;
}

Path simulateToCache(const sim::Scenario& scenario, const Path& cache, Tick lastTick, const Progress& progress)
{
    trimCache(cache, cacheCapacity);
    Path path = cachePathFor({.title = scenario.name}, cache);
    simulateInto(scenario, createFile(path), progress, lastTick);
    return path;
}

/// A check that fired in the run that is shown, and is silent in the other, may only have had nothing to judge.
QString findingsOf(const analysis::Verdict& verdict, const analysis::Verdict& shown)
{
    std::set<std::string> checks;
    for (const analysis::Finding& finding : verdict.findings)
        checks.insert(finding.check);
    std::set<std::string> idle;
    for (const analysis::Finding& finding : shown.findings) {
        const auto judged = verdict.judged.find(finding.check);
        if (!checks.contains(finding.check) && (judged == verdict.judged.end() || judged->second == 0))
            idle.insert(finding.check);
    }
    return (checks.empty() ? "It has no findings." : qformat("Its findings: {}.", fmt::join(checks, ", "))) +
           (idle.empty() ? "" : qformat(" But {} had no occasion in it.", fmt::join(idle, ", ")));
}

} // namespace

bool hasScenario(const Session& session)
{
    const auto& bundle = session.source().bundle;
    return bundle ? bundle->member(members::scenario) != nullptr : !session.header().scenario.empty();
}

std::string scenarioOf(const Session& session)
{
    if (!hasScenario(session))
        return {};
    const auto& bundle = session.source().bundle;
    return bundle ? *bundle->member(members::scenario) : replayScenario(session.recording());
}

Comparisons::Comparisons(Session& session, SourceOpener& sources) : m_session(session), m_sources(sources)
{
    // An editor may empty, rename and write a file in several steps.
    m_settling.setSingleShot(true);
    m_settling.setInterval(150);
    connect(&m_settling, &QTimer::timeout, this, &Comparisons::runSavedFile);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&sources, &SourceOpener::opened, this, &Comparisons::watch);
    connect(&m_worker, &Worker::failed, this,
            [this](const QString& message) { emit m_session.noticed(message, true); });
    session.onChange(Session::NewRecording, this, [this] { m_worker.cancel(); });
}

void Comparisons::runAgain(const sim::ScenarioPtr& scenario, const QString& label)
{
    const std::shared_ptr<const Recording> shown = m_session.recording().twin();
    m_worker.start("Running again", [this, scenario, label, shown](const Progress& progress) {
        const Path path = simulateToCache(*scenario, m_sources.cache(), shown->ticks().last, progress.part(0, 0.7));
        return compare(*shown, path, label, progress.part(0.7, 1));
    });
}

void Comparisons::compareWith(const Path& file)
{
    const std::shared_ptr<const Recording> shown = m_session.recording().twin();
    m_worker.start("Comparing", [this, file, shown](const Progress& progress) {
        return compare(*shown, file, qs(file.filename().string()), progress);
    });
}

std::function<void()> Comparisons::compare(const Recording& shown, const Path& other, const QString& label,
                                           const Progress& progress)
{
    OtherRun run{openDocument(other).recording, label};
    if (!run.recording->ticks().overlaps(shown.ticks()))
        throw Error(fmt::format("{} has none of this recording's ticks", other.filename().string()));
    run.firstDifference = firstDifference(shown, *run.recording, progress.part(0, 0.6));
    return [this, run, verdict = analysis::judge(*run.recording, {}, progress.part(0.6, 1))] {
        present(run, ' ' + findingsOf(verdict, m_session.verdict()));
    };
}

void Comparisons::present(OtherRun run, const QString& sequel)
{
    Banner::Message message{.text = "The walkers do the same in both." + sequel,
                            .title = "Ghosts and dashed curves: " + run.label};
    if (run.firstDifference) {
        message.text = qformat("First difference at {}.", analysis::describe(*run.firstDifference)) + sequel;
        message.offer = "Go to the first difference";
        message.accept = [this] { goToFirstDifference(); };
    }
    m_session.setOtherRun(std::move(run));
    emit m_sources.offered(message);
}

void Comparisons::goToFirstDifference()
{
    const auto difference = m_session.otherRun().firstDifference;
    if (!difference)
        return;
    m_session.edit(Session::Selection, [&](ViewState& view) {
        view.entity = difference->entity;
        view.machine = difference->machine;
    });
    if (m_session.recording().fields().find(difference->field))
        m_session.addPlot({difference->entity, difference->field});
    m_session.seek(difference->tick);
}

void Comparisons::watch(const ScenarioInput* scenario)
{
    if (const QStringList paths = m_watcher.files() + m_watcher.directories(); !paths.isEmpty())
        m_watcher.removePaths(paths);
    m_watched = scenario ? scenario->source : ScenarioSource();
    m_overrides = scenario ? scenario->overrides : std::vector<std::string>();
    // The folder too, since many editors save by putting another file in its place.
    if (std::error_code ignored; is_regular_file(m_watched.file, ignored))
        m_watcher.addPaths({qs(m_watched.file.string()), qs(absolute(m_watched.file, ignored).parent_path().string())});
}

void Comparisons::runSavedFile()
try {
    if (std::error_code ignored; !is_regular_file(m_watched.file, ignored))
        return;
    if (m_watcher.files().isEmpty())
        m_watcher.addPath(qs(m_watched.file.string()));
    const ScenarioSource saved = findScenario(m_watched.file.string());
    if (std::exchange(m_watched.text, saved.text) == saved.text)
        return;
    const std::shared_ptr<const Recording> before = m_session.recording().twin();
    m_worker.start("Running again", [this, before,
                                     scenario = loadScenario(saved, m_overrides)](const Progress& progress) {
        auto input = std::make_shared<FileInput>(
            readFileInput(simulateToCache(*scenario, m_sources.cache(), maxTick, progress.part(0, 0.8))));
        input->notices = scenario->warnings;
        const OtherRun run{before, "the run before saving",
                           firstDifference(*input->document.recording, *before, progress.part(0.8, 1))};
        return [this, input, run] {
            const bool warned = !input->notices.empty();
            m_sources.replaceRun(std::move(*input), qs(m_watched.file.filename().string()) + " · run again on saving");
            if (warned)
                m_session.setOtherRun(run);
            else
                present(run, {});
        };
    });
} catch (const Error& error) {
    emit m_session.noticed(qs(error.what()), true);
}

} // namespace walkerscope::ui
