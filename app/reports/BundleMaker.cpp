#include "app/reports/BundleMaker.h"

#include "app/reports/Redaction.h"
#include "app/reports/ReportContent.h"
#include "app/reports/VerdictText.h"
#include "app/runs/Build.h"
#include "inspector/analysis/checks/CheckRunner.h"
#include "inspector/analysis/questions/Causes.h"
#include "inspector/model/view/ViewState.h"
#include "protocol/model/LogKeys.h"
#include "recordings/bundle/Clip.h"
#include "recordings/store/Knowledge.h"
#include "recordings/store/Parallel.h"
#include "sim/scenario/ScenarioText.h"

#include <deque>
#include <memory_resource>
#include <set>

namespace walkerscope {
namespace {

using namespace analysis;

/// Returns the default view.json. If the finding is on a client, it shows that client beside the server.
std::string defaultView(const ReportContent& content, const Recording& recording)
{
    ui::ViewState view{.playhead = content.playhead,
                       .entity = content.entity,
                       .machine = content.findings.empty() ? "" : content.findings.front().machine};
    const auto server = recording.server();
    if (server && !view.machine.empty() && recording.findMachine(view.machine) != server) {
        view.mode = ui::ViewMode::Split;
        view.beside = {recording.machines()[*server].name, view.machine};
    }
    for (const std::string& field : content.plots)
        view.plots.push_back(
            {recording.fields().find(field)->scope == FieldScope::Machine ? "" : content.entity, field});
    return toBriefJson(view);
}

std::vector<Finding> findingsShownIn(const Recording& recording, TickRange ticks)
{
    Bytes bytes;
    writeClip(recording, ticks, sinkInto(bytes));
    const Recording clip(storageOf(std::move(bytes)), members::clip);
    CheckRunner runner(clip);
    runner.judgeOngoingEpisodes();
    runner.conclude();
    return runner.verdict().findings;
}

/// Keeps the findings within `ticks`, and those that began earlier and still show in a clip of those ticks.
void keepFindingsOf(const Recording& recording, TickRange ticks, std::vector<Finding>& findings)
{
    const bool hasEarlier = std::ranges::any_of(findings, [&](const Finding& at) { return at.tick < ticks.first; });
    const std::vector<Finding> shown = hasEarlier ? findingsShownIn(recording, ticks) : std::vector<Finding>();
    const auto isAlike = [](const Finding& a, const Finding& b) {
        return std::tie(a.check, a.machine, a.entity, a.fields) == std::tie(b.check, b.machine, b.entity, b.fields);
    };
    std::vector<Finding> kept;
    std::ranges::reverse(findings);
    for (const Finding& finding : findings) {
        const auto isLikeIt = [&](const Finding& other) { return isAlike(finding, other); };
        const bool goesOn = finding.tick < ticks.first &&
                            std::ranges::count_if(shown, isLikeIt) > std::ranges::count_if(kept, isLikeIt);
        if (goesOn || ticks.contains(finding.tick))
            kept.push_back(finding);
    }
    findings.assign(kept.rbegin(), kept.rend());
}

/// Returns the lines of a game's logs that the clip's events came from, as "file:line: text", in the order of the
/// files.
std::string logLinesOf(const Recording& clip)
{
    struct Line {
        const std::string* file;
        std::int64_t number;
        std::string_view text;

        auto key() const { return std::tie(*file, number, text); }
    };
    // There can be a million lines, so their texts are packed in an arena.
    std::pmr::monotonic_buffer_resource texts;
    std::set<std::string> files;
    std::deque<Line> lines;
    const auto take = [&](const Event& event) {
        if (const auto line = event.values.integer(logKeys::line); line && event.values.find(logKeys::text)) {
            const std::string text = event.values.text(logKeys::text);
            auto* kept = static_cast<char*>(texts.allocate(text.size() + 1, 1));
            lines.push_back(
                {&*files.insert(event.values.text(logKeys::file)).first, *line, {kept, text.copy(kept, text.size())}});
        }
        return true;
    };
    std::ranges::for_each(clip.earlierEvents(), take);
    for (const MachineId machine : clip.machineOrder())
        forEachEvent(clip, machine, allTicks, Direction::Forward, take);
    std::ranges::sort(lines, {}, &Line::key);
    lines.erase(std::ranges::unique(lines, {}, &Line::key).begin(), lines.end());
    std::size_t size = 0;
    for (const auto& [file, line, content] : lines)
        size += fmt::formatted_size("{}:{}: {}\n", *file, line, content);
    std::string text;
    text.reserve(size);
    for (const auto& [file, line, content] : lines)
        fmt::format_to(std::back_inserter(text), "{}:{}: {}\n", *file, line, content);
    return text;
}

/// Returns the ids of the events that the findings depend on.
std::set<std::string> eventsBehind(const std::vector<Finding>& findings, const Recording& recording)
{
    std::set<std::string> ids;
    for (const Finding& finding : findings) {
        const auto last = recording.event(finding.event);
        for (const Event& event : last ? causesOf(recording, *last).events : std::vector<Event>())
            ids.insert(event.id.text());
    }
    return ids;
}

/// Returns the report, cut down to what the recording has and to its own ticks.
BugReport narrowed(BugReport report, const Recording& recording)
{
    report.ticks = report.ticks.intersected(recording.ticks());
    if (report.ticks.empty())
        throw Error("there is nothing to bundle: the recording has no frames in those ticks");
    report.playhead = report.ticks.clamp(report.playhead);
    if (report.finding && !report.ticks.contains(report.finding->tick))
        report.finding.reset();
    std::erase_if(report.verdict.notes, [&](const Finding& note) { return !report.ticks.contains(note.tick); });
    keepFindingsOf(recording, report.ticks, report.verdict.findings);
    if (!report.scenario.empty())
        report.scenario = sim::withoutScriptFolders(report.scenario);
    return report;
}

void redact(BugReport& report, Redaction& redaction)
{
    redaction.edit(report.verdict);
    if (report.finding)
        redaction.edit(*report.finding);
    report.title = redaction.text(report.title);
    report.entity = redaction.text(report.entity);
    if (!report.view.empty()) {
        ui::ViewState view = ui::viewFromJson(report.view);
        redaction.edit(view);
        report.view = toJson(view);
    }
}

} // namespace

PreparedBundle prepareBundle(const Recording& recording, const BugReport& report, const Progress& progress)
{
    BugReport kept = narrowed(report, recording);
    StoredVerdict stored = report.origin.value_or(
        StoredVerdict{{}, JudgedRange::of(recording), checksThatRan(report.verdict, recording.header())});
    if (kept.isAboutOneFault && kept.finding)
        stored.onlyFault.emplace(kept.finding->check, kept.finding->subject);
    std::erase_if(kept.verdict.findings, [&stored](const Finding& finding) { return !stored.isAbout(finding); });

    Redaction redaction(recording, [&report, ids = eventsBehind(kept.verdict.findings, recording)](const Event& event) {
        return report.withLogText || ids.contains(event.id.text());
    });
    redaction.replaceScenario(
        kept.scenario.empty() || !recording.hasScenario() ? "" : sim::withoutScriptFolders(recording.scenario()));
    Bytes clipBytes;
    writeClip(recording, kept.ticks, sinkInto(clipBytes), progress.part(0, 0.95), &redaction);
    redact(kept, redaction);
    stored.verdict = kept.verdict;
    stored.leftOutLines = stored.leftOutLines.value_or(0) + redaction.leftOutLines();

    // From here on only the clip is read, so that no member has what the clip leaves out.
    const Recording clip(storageOf(clipBytes), members::clip);
    PreparedBundle prepared{.content = gatherContent(clip, kept), .leftOutLines = redaction.leftOutLines()};
    if (stored.leftOutLines > 0)
        prepared.content.facts.emplace_back("Log text", leftOutText(*stored.leftOutLines));
    Bundle& bundle = prepared.bundle;
    bundle = {prepared.content.title, report.note, clip.header().build.empty() ? buildName() : clip.header().build};
    bundle.members = {{members::logLines, logLinesOf(clip)},
                      {members::findings, stored.text()},
                      {members::report, markdownReport(prepared.content)},
                      {members::scenario, kept.scenario},
                      {members::scripts, kept.scripts},
                      {members::view, kept.view.empty() ? defaultView(prepared.content, clip) : kept.view}};
    bundle.members.merge(kept.models);
    std::erase_if(bundle.members, [](const auto& member) { return member.second.empty(); });
    bundle.members[members::clip] = std::move(clipBytes);
    return prepared;
}

Bundle finishBundle(PreparedBundle prepared, const Bytes& screenshot)
{
    Bundle& bundle = prepared.bundle;
    const Recording clip(storageOf(bundle.members.at(members::clip)), members::clip);
    bundle.members[members::htmlReport] = htmlReport(prepared.content, clip, screenshot);
    if (!screenshot.empty())
        bundle.members[members::screenshot] = screenshot;
    return std::move(bundle);
}

Bundle makeBundle(const Recording& recording, const BugReport& report, const Progress& progress)
{
    return finishBundle(prepareBundle(recording, report, progress), report.screenshot);
}

std::string leftOutText(std::uint64_t lines)
{
    return lines == 1 ? "1 line of log text is left out, as no finding depends on it"
                      : fmt::format("{} lines of log text are left out, as no finding depends on them", lines);
}

} // namespace walkerscope
