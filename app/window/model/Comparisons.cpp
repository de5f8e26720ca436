#include "app/window/model/Comparisons.h"

#include "inspector/analysis/checks/CheckRunner.h"
#include "inspector/analysis/questions/Measure.h"
#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/DiskCache.h"
#include "protocol/model/KindDescription.h"

#include <fmt/ranges.h>

namespace walkerscope::ui {

namespace {

/// Returns the first difference in an entity. Link statistics are skipped, since a change of latency alters them at
/// once.
std::optional<analysis::Difference> firstDifference(const Recording& shown, const Recording& other, Tick shift,
                                                    const Progress& progress)
{
    const analysis::DiffOptions options{
        .ticks = shown.ticks().intersected({other.ticks().first - shift, other.ticks().last - shift}),
        .shift = shift == 0 ? std::nullopt : std::optional(shift)};
    for (const auto& field : analysis::diff(shown, other, options, progress)) {
        if (!field.first.entity.empty() && field.first.field != "net.snapshotTick")
            return field.first;
    }
    return std::nullopt;
}

/// Describes how the entity's measures changed, like "atlas: apex 20.7 → 31.5 m"; empty if none did.
QString outcomesOf(const Recording& before, const Recording& after, Tick shift, const std::string& entity,
                   const Progress& progress)
{
    const EntityInfo* info = before.findEntity(entity);
    if (!info || !after.findEntity(entity))
        return {};
    const TickRange ticks = before.ticks().intersected({after.ticks().first - shift, after.ticks().last - shift});
    std::vector<std::string> measures = KindDescriptions::of(info->kind).measures;
    for (const FieldDeclaration& field : before.header().declarations.fields) {
        if (field.range && before.fields().find(field.name) && after.fields().find(field.name))
            measures.push_back(fmt::format("greatest {0}=max:{0}", field.name));
    }
    std::vector<std::string> changes;
    for (const std::string& text : measures) {
        const analysis::Measure measure = analysis::Measure::parse(text);
        const auto [old, unit, hasNonFinite] = measure.take(before, {.entities = {entity}, .ticks = ticks}, progress);
        const auto now =
            measure.take(after, {.entities = {entity}, .ticks = {ticks.first + shift, ticks.last + shift}}, progress)
                .value;
        const auto figureOf = [](const Value& value) { return analysis::formatNumber(analysis::numberOf(value), 1); };
        if (old && now && figureOf(*old) != figureOf(*now))
            changes.push_back(fmt::format("{} {} → {}{}{}", measure.name, figureOf(*old), figureOf(*now),
                                          unit.empty() ? "" : " ", unit));
    }
    return changes.empty() ? "" : qformat("{}: {}.", entity, fmt::join(changes, ", "));
}

/// Describes the other run's findings. A check that fired only in the shown run may just not have been exercised in the
/// other.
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
    QString text = checks.empty() ? "It has no findings." : qformat("Its findings: {}.", fmt::join(checks, ", "));
    if (!idle.empty())
        text += qformat(" But {} {} not exercised in it.", fmt::join(idle, ", "), idle.size() == 1 ? "was" : "were");
    return text;
}

/// Describes how the findings changed, like "Gone: never-agrees Till.m_iCoins. New: rpc-dropped Till.RpcAsk_Buy."
QString changesOf(const analysis::Verdict& before, const analysis::Verdict& now)
{
    const auto namesIn = [](const analysis::Verdict& verdict) {
        std::set<std::string> names;
        for (const analysis::Finding& finding : verdict.findings)
            names.insert(finding.check + (finding.subject.empty() ? "" : ' ' + finding.subject));
        return names;
    };
    const std::set<std::string> old = namesIn(before);
    const std::set<std::string> present = namesIn(now);
    QString text;
    for (const auto& [label, some, others] : {std::tuple("Gone", &old, &present), {"New", &present, &old}}) {
        std::vector<std::string> names;
        std::ranges::set_difference(*some, *others, std::back_inserter(names));
        text += names.empty() ? "" : qformat("{}: {}. ", label, fmt::join(names, ", "));
    }
    if (present.empty())
        return text + findingsOf(now, before);
    return text.isEmpty() ? "The findings are the same." : text;
}

} // namespace

bool hasScenario(const Session& session)
{
    const auto& bundle = session.source().bundle;
    return bundle ? bundle->member(members::scenario) != nullptr : session.recording().hasScenario();
}

std::string scenarioOf(const Session& session)
{
    if (!hasScenario(session))
        return {};
    const auto& bundle = session.source().bundle;
    return bundle ? *bundle->member(members::scenario) : replayScenario(session.recording());
}

ScenarioSource scenarioSourceOf(const Session& session, SourceOpener& sources)
{
    return {scenarioOf(session), "this run", {}, sources.scripts()};
}

Comparisons::Comparisons(Session& session, SourceOpener& sources) : m_session(session), m_sources(sources)
{
    connect(&m_watcher, &SaveWatcher::saved, this, &Comparisons::runSavedFile);
    connect(&sources, &SourceOpener::opened, this, &Comparisons::watch);
    connect(&m_worker, &Worker::failed, &m_session.notices(), &Notices::complain);
    session.onChange(Session::NewRecording, this, [this] { m_worker.cancel(); });
}

void Comparisons::runAgain(const sim::ScenarioPtr& scenario, const QString& label)
{
    const std::shared_ptr<const Recording> shown = m_session.recording().twin();
    m_otherBookmarks.clear();
    m_worker.start("Running again", [this, scenario, label, shown,
                                     entity = shown->entityName(m_session.entity())](const Progress& progress) {
        // A slider causes many runs, so short ones are not put into the cache.
        constexpr Tick shortRun = 60 * 60;
        const Tick last = shown->ticks().last;
        std::shared_ptr<const Recording> other =
            last <= shortRun
                ? simulateInMemory(*scenario, progress.part(0, 0.7), last)
                : openDocument(simulateToCache(*scenario, m_sources.cache(), last, progress.part(0, 0.7))).recording;
        return compare(*shown, {std::move(other), label}, entity, progress.part(0.7, 1));
    });
}

void Comparisons::openRun(const sim::ScenarioPtr& scenario, const QString& label)
{
    m_worker.start("Running", [this, scenario, label](const Progress& progress) {
        return [this, label,
                input = std::make_shared<FileInput>(
                    readFileInput(simulateToCache(*scenario, m_sources.cache(), maxTick, progress)))] {
            m_sources.replaceRun(std::move(*input), label);
        };
    });
}

void Comparisons::compareWith(const Path& file)
{
    const std::shared_ptr<const Recording> shown = m_session.recording().twin();
    m_worker.start("Comparing",
                   [this, file, shown, entity = shown->entityName(m_session.entity())](const Progress& progress) {
                       FileInput input = readFileInput(file);
                       OtherRun run{std::move(input.document.recording), qs(file.filename().string())};
                       // Runs that share no tick are aligned at their starts, until the user aligns them.
                       if (!run.recording->ticks().overlaps(shown->ticks()))
                           run.shift = run.recording->ticks().first - shown->ticks().first;
                       return [this, bookmarks = input.view.bookmarks, show = compare(*shown, run, entity, progress)] {
                           m_otherBookmarks = bookmarks;
                           show();
                       };
                   });
}

void Comparisons::align(const std::function<Tick(const Recording&, const Recording&)>& shiftOf)
{
    if (!m_session.otherRun().recording)
        return;
    const std::shared_ptr<const Recording> shown = m_session.recording().twin();
    const OtherRun run{m_session.otherRun().recording->twin(), m_session.otherRun().label};
    m_worker.start("Aligning", [this, shown, run, shiftOf,
                                entity = shown->entityName(m_session.entity())](const Progress& progress) {
        return compare(*shown, {run.recording, run.label, {}, shiftOf(*shown, *run.recording)}, entity, progress);
    });
}

void Comparisons::stop()
{
    m_worker.cancel();
    m_session.setOtherRun({});
}

std::function<void()> Comparisons::compare(const Recording& shown, OtherRun run, const std::string& entity,
                                           const Progress& progress)
{
    run.firstDifference = firstDifference(shown, *run.recording, run.shift, progress.part(0, 0.6));
    const QString outcomes = outcomesOf(shown, *run.recording, run.shift, entity, progress.part(0.6, 0.6));
    return [this, run, outcomes, verdict = analysis::judge(*run.recording, {}, progress.part(0.6, 1))] {
        present(run, outcomes, ' ' + findingsOf(verdict, m_session.verdict()));
    };
}

void Comparisons::present(OtherRun run, const QString& outcomes, const QString& suffix)
{
    Notice message{.text = "The entities do the same in both." + suffix,
                   .title = "Ghosts and dashed curves: " + run.label};
    if (run.shift != 0)
        message.title += qformat(", {} {}", analysis::seconds(std::abs(run.shift), m_session.header().tickRate),
                                 run.shift > 0 ? "later" : "earlier");
    if (const auto& first = run.firstDifference) {
        // A difference in the last digits of a float says less than the changed outcomes do.
        const bool isFloat =
            first->a && (typeOf(*first->a) == FieldType::Single || typeOf(*first->a) == FieldType::Real);
        message.text =
            (outcomes +
             (isFloat && !outcomes.isEmpty() ? "" : qformat(" First difference at {}.", analysis::describe(*first))))
                .trimmed() +
            suffix;
        message.offer = "Go to the first difference";
        message.accept = [this] { goToFirstDifference(); };
        if (run.recording->ticks().first != m_session.recording().ticks().first && run.shift == 0 &&
            !hasScenario(m_session)) {
            message.offer = "They began at different times: align them…";
            message.accept = [this] { emit alignmentWanted(); };
        }
    }
    m_session.setOtherRun(std::move(run));
    m_session.notices().post(message);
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
    m_watched = scenario ? scenario->source : ScenarioSource();
    m_overrides = scenario ? scenario->overrides : std::vector<std::string>();
    m_watcher.watch({});
    if (scenario && !m_watched.file.empty())
        watchFiles(*scenario->scenario);
}

void Comparisons::watchFiles(const sim::Scenario& scenario)
{
    std::vector<Path> files = scenario.scripts ? filesOf(*scenario.scripts) : std::vector<Path>();
    files.push_back(m_watched.file);
    m_watcher.watch(files);
    m_watchedScripts = scenario.scripts ? notesOn(*scenario.scripts).files : std::vector<ScriptNotes::File>();
}

void Comparisons::runSavedFile()
try {
    if (std::error_code ignored; !is_regular_file(m_watched.file, ignored))
        return;
    const std::string text = findScenario(m_watched.file.string()).text;
    if (m_watched.text == text && m_watchedScripts.empty())
        return;
    const std::shared_ptr<const Recording> before = m_session.recording().twin();
    m_worker.start(
        "Running again",
        [this, before, entity = before->entityName(m_session.entity()), text, source = m_watched,
         overrides = m_overrides, scripts = m_watchedScripts,
         verdict = m_session.verdict()](const Progress& progress) -> std::function<void()> {
            source.scripts->forget();
            const sim::ScenarioPtr scenario = loadScenario(source.withText(text, source.name), overrides);
            if (text == source.text && scenario->scripts && areTheSame(notesOn(*scenario->scripts).files, scripts))
                return [] {};
            auto input = std::make_shared<FileInput>(
                readFileInput(simulateToCache(*scenario, m_sources.cache(), maxTick, progress.part(0, 0.7))));
            const Recording& after = *input->document.recording;
            input->notices = scenario->warnings;
            const analysis::Verdict now = analysis::judge(after, {}, progress.part(0.7, 0.8));
            const OtherRun run{before, "the run before saving",
                               firstDifference(after, *before, 0, progress.part(0.8, 1))};
            return [this, input, run, scenario, text, now, outcomes = outcomesOf(*before, after, 0, entity, {}),
                    changes = changesOf(verdict, now).trimmed()] {
                const bool warned = !input->notices.empty();
                m_watched.text = text;
                watchFiles(*scenario);
                m_sources.replaceRun(std::move(*input),
                                     qs(m_watched.file.filename().string()) + " · run again on saving");
                if (now.scripts && !warned && now.scripts->stopReason.empty())
                    m_session.notices().post({.text = changes, .isTrouble = false, .title = "Run again on saving"});
                else if (now.scripts && !warned)
                    m_session.notices().post(
                        {.text = qs(now.scripts->stopReason), .isTrouble = true, .title = "The run stopped"});
                else if (warned)
                    m_session.setOtherRun(run);
                else
                    present(run, outcomes, ' ' + changes);
            };
        });
} catch (const Error& error) {
    m_session.notices().complain(qs(error.what()));
}

} // namespace walkerscope::ui
