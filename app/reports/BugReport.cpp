#include "app/reports/BugReport.h"

#include "app/reports/ReportContent.h"
#include "app/reports/VerdictText.h"
#include "app/runs/Build.h"
#include "app/runs/Runs.h"
#include "inspector/analysis/Causes.h"
#include "inspector/analysis/CheckRunner.h"
#include "inspector/model/view/ViewState.h"
#include "protocol/model/LogKeys.h"
#include "recordings/bundle/Clip.h"
#include "recordings/store/Knowledge.h"
#include "recordings/store/Parallel.h"

#include <deque>
#include <memory_resource>
#include <set>

namespace walkerscope {
namespace {

using namespace analysis;

constexpr Tick secondsAround = 3;
constexpr Tick secondsBackToACause = 15;

/// With the finding's machine beside the server, if they are two.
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

/// Those in its ticks, and those that began before and still show in it.
void keepFindingsOf(const Recording& clip, TickRange ticks, std::vector<Finding>& findings)
{
    const bool hasEarlier = std::ranges::any_of(findings, [&](const Finding& at) { return at.tick < ticks.first; });
    const std::vector<Finding> shown = hasEarlier ? judge(clip).findings : std::vector<Finding>();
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

/// A whole path, of either system, may hold the user's name.
std::string withoutOwnFolders(const std::string& path)
{
    const std::size_t slash = path.find_first_of("/\\");
    const bool isWhole = slash == 0 || (slash == 2 && path[1] == ':');
    return isWhole ? path.substr(path.find_last_of("/\\") + 1) : path;
}

/// The lines of a game's logs that the clip's events came from, as "file:line: text", in the order of the files.
std::string logLinesOf(const Recording& clip)
{
    struct Line {
        const std::string* file;
        std::int64_t number;
        std::string_view text;

        auto key() const { return std::tie(*file, number, text); }
    };
    // There can be a million, so their texts lie close together.
    std::pmr::monotonic_buffer_resource texts;
    std::set<std::string> files;
    std::deque<Line> lines;
    const auto take = [&](const Event& event) {
        if (const auto line = event.values.integer(logKeys::line); line && event.values.find(logKeys::text)) {
            const std::string text = event.values.text(logKeys::text);
            auto* kept = static_cast<char*>(texts.allocate(text.size() + 1, 1));
            lines.push_back({&*files.insert(withoutOwnFolders(event.values.text(logKeys::file))).first,
                             *line,
                             {kept, text.copy(kept, text.size())}});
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

} // namespace

Verdict verdictOn(const Document& document, const Progress& progress)
{
    const Bytes* stored = document.bundle ? document.bundle->member(members::findings) : nullptr;
    return stored ? verdictFromJson(*stored, members::findings) : judge(*document.recording, {}, progress, coreCount());
}

BugReport draftReport(const Recording& recording, const std::optional<Bundle>& origin, Verdict verdict)
{
    BugReport report{.ticks = recording.ticks(),
                     .playhead = verdict.findings.empty() ? recording.ticks().first : verdict.findings.front().tick,
                     .verdict = std::move(verdict)};
    if (!recording.header().scripts.files.empty())
        report.scripts = scriptsMember(recording.header().scripts);
    if (!origin) {
        report.scenario = replayScenario(recording);
        return report;
    }
    report.title = origin->title;
    report.note = origin->note;
    // The clip alone lacks the live inputs that came before it.
    if (const Bytes* scenario = origin->member(members::scenario))
        report.scenario = *scenario;
    report.origin = StoredVerdict::in(*origin);
    if (const Bytes* text = origin->member(members::view)) {
        if (const Json view = parseShallowJson(*text);
            view.contains("playhead") && view["playhead"].is_number_integer())
            report.playhead = recording.ticks().clamp(view["playhead"]);
    }
    return report;
}

void addSources(BugReport& report, const Recording& recording, ScriptStore& scripts)
{
    if (recording.header().scripts.files.empty())
        throw Error("only a simulated run of a mod's scripts has sources");
    report.scripts = scriptsMember(recording.header().scripts, scripts.loadWithoutGame().get());
}

TickRange ticksAround(const Finding& finding, const Recording& recording)
{
    const Tick second = recording.header().tickRate;
    // A game's checks look back, and wait, for as long as a client may lag.
    const Tick around = secondsAround * second + (recording.hasScenario() ? 0 : allowedLagOf(recording.header()));
    TickRange ticks{finding.tick - around, finding.tick + around};
    if (const auto event = finding.event ? recording.event(finding.event) : std::nullopt) {
        for (const Event& cause : causesOf(recording, *event).events) {
            if (cause.tick >= finding.tick - secondsBackToACause * second)
                ticks.first = std::min(ticks.first, cause.tick - second);
        }
    }
    return ticks.intersected(recording.ticks());
}

Bundle makeBundle(const Recording& recording, const BugReport& report, const Progress& progress)
{
    BugReport kept = report;
    kept.ticks = report.ticks.intersected(recording.ticks());
    if (kept.ticks.empty())
        throw Error("there is nothing to bundle: the recording has no frames in those ticks");
    kept.playhead = kept.ticks.clamp(report.playhead);
    if (kept.finding && !kept.ticks.contains(kept.finding->tick))
        kept.finding.reset();

    Bytes clip;
    writeClip(recording, kept.ticks, sinkInto(clip), progress.part(0, 0.95));
    std::erase_if(kept.verdict.notes, [&kept](const Finding& note) { return !kept.ticks.contains(note.tick); });
    keepFindingsOf(Recording(storageOf(clip), members::clip), kept.ticks, kept.verdict.findings);
    const ReportContent content = gatherContent(recording, kept);
    Bundle bundle{content.title, report.note,
                  recording.header().build.empty() ? buildName() : recording.header().build};
    const auto add = [&bundle](const char* name, Bytes bytes) {
        if (!bytes.empty())
            bundle.members[name] = std::move(bytes);
    };
    add(members::logLines, logLinesOf(Recording(storageOf(clip), members::clip)));
    add(members::clip, std::move(clip));
    StoredVerdict stored = report.origin.value_or(
        StoredVerdict{{}, JudgedRange::of(recording), checksThatRan(report.verdict, recording.header())});
    stored.verdict = kept.verdict;
    add(members::findings, stored.text());
    add(members::report, markdownReport(content));
    add(members::htmlReport, htmlReport(content, recording, report.screenshot));
    add(members::scenario, report.scenario);
    add(members::scripts, report.scripts);
    add(members::screenshot, report.screenshot);
    add(members::view, report.view.empty() ? defaultView(content, recording) : report.view);
    return bundle;
}

} // namespace walkerscope
