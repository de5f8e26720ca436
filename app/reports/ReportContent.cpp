#include "app/reports/ReportContent.h"

#include "inspector/analysis/questions/Causes.h"
#include "inspector/analysis/text/EventText.h"
#include "inspector/analysis/text/NumberText.h"
#include "protocol/base/Text.h"
#include "protocol/base/TimeText.h"
#include "protocol/model/KindDescription.h"
#include "protocol/model/LogKeys.h"
#include "recordings/store/Losses.h"

#include <fmt/ranges.h>

namespace walkerscope {
namespace {

using namespace analysis;

constexpr std::size_t mostFindings = 30;
constexpr std::size_t mostSteps = 60;
constexpr std::size_t mostPlotsOfFindings = 6;
constexpr std::size_t longestScenario = 4000;

void gatherFindings(ReportContent& content, const BugReport& report)
{
    content.findings = report.verdict.findings;
    if (report.finding) {
        std::erase(content.findings, *report.finding);
        content.findings.insert(content.findings.begin(), *report.finding);
    }
    if (content.findings.empty())
        content.findingsRemark = "The checks found nothing in these ticks.";
    if (content.findings.size() > mostFindings) {
        content.findingsRemark =
            fmt::format("{} more are in {}.", content.findings.size() - mostFindings, members::findings);
        content.findings.resize(mostFindings);
    }
    for (const NotRun& notRun : report.verdict.notRun)
        content.notRun.push_back(notRun.check);
}

void gatherChain(ReportContent& content, const Recording& recording)
{
    const auto last = content.findings.empty() || !content.findings.front().event
                          ? std::nullopt
                          : recording.event(content.findings.front().event);
    if (!last)
        return;
    const CauseChain chain = causesOf(recording, *last);
    const std::size_t first = chain.events.size() - std::min(chain.events.size(), mostSteps);
    for (std::size_t i = first; i < chain.events.size(); ++i) {
        const Event& event = chain.events[i];
        EventText description = describe(event, recording.header());
        content.chain.push_back({i == first ? formatTime(event.tick, content.tickRate, 2)
                                            : delay(event.tick - chain.events[i - 1].tick, content.tickRate),
                                 event.id.machine, event.id.text(), std::move(description.title),
                                 std::move(description.detail)});
    }
    if (first > 0)
        content.chainRemark = fmt::format("The {} before these are left out.", counted(first, "step"));
    else if (chain.lostCause)
        content.chainRemark = fmt::format("The chain goes back to {}, which was not recorded.", chain.lostCause.text());
}

/// Returns the rows of the game's own cards for the kind, or else the kind's default plots.
std::vector<std::string> usualPlotsOf(const Header& header, std::string_view kind)
{
    std::vector<std::string> names;
    for (const CardDeclaration& card : header.declarations.cards) {
        if (card.isFor(kind))
            names.insert(names.end(), card.rows.begin(), card.rows.end());
    }
    return names.empty() ? KindDescriptions::of(kind).usualPlots : names;
}

void choosePlots(ReportContent& content, const Recording& recording, const BugReport& report)
{
    const auto add = [&](const std::string& name) {
        if (recording.fields().find(name) && std::ranges::count(content.plots, name) == 0)
            content.plots.push_back(name);
    };
    for (const Finding& finding : content.findings) {
        if (content.plots.size() < mostPlotsOfFindings && (finding.entity.empty() || finding.entity == content.entity))
            std::ranges::for_each(finding.fields, add);
    }
    std::ranges::for_each(report.plots, add);
    const EntityInfo* entity = recording.findEntity(content.entity);
    if (content.plots.empty())
        std::ranges::for_each(usualPlotsOf(recording.header(), entity ? entity->kind : ""), add);
}

/// Returns the field's value as text; empty if it is unknown. `entity` may be null.
std::string valueTextIn(const Frame& frame, const EntityInfo* entity, const FieldInfo& field)
{
    std::optional<Value> value;
    if (field.scope == FieldScope::Machine)
        value = frame.state.value(field);
    else if (const Entity* copy = entity ? frame.entity(entity->id) : nullptr)
        value = copy->state.value(field);
    if (!value)
        return {};
    return *value == Value(std::string()) ? "\"\"" : formatNumber(withName(*value, field.enumerants));
}

void gatherValues(ReportContent& content, const Recording& recording)
{
    const EntityInfo* entity = recording.findEntity(content.entity);
    std::vector<Frame> frames;
    for (const MachineId machine : recording.machineOrder()) {
        content.machines.push_back(recording.machines()[machine].name);
        frames.push_back(recording.frameAt(machine, content.playhead, {false, true}).value_or(Frame()));
    }
    for (const FieldInfo& field : recording.fields().all()) {
        if (field.type == FieldType::EventCount || logKeys::isBookkeeping(field.name) ||
            recording.fields().mainField(field).id != field.id)
            continue;
        ReportContent::Row row{field.name, field.unit, {}, std::ranges::count(content.plots, field.name) > 0};
        for (const Frame& frame : frames)
            row.values.push_back(valueTextIn(frame, entity, field));
        if (!std::ranges::all_of(row.values, &std::string::empty))
            content.rows.push_back(std::move(row));
    }
    std::ranges::stable_partition(content.rows, &ReportContent::Row::featured);
}

void gatherFacts(ReportContent& content, const Recording& recording, const analysis::Verdict& verdict)
{
    const Header& header = recording.header();
    const auto add = [&content](const char* label, const std::string& text) {
        if (!text.empty())
            content.facts.emplace_back(label, text);
    };
    add("Run", header.title);
    add("Clip", fmt::format("{} to {}", content.moment(content.ticks.first), content.moment(content.ticks.last)));
    add("Machines", fmt::to_string(fmt::join(content.machines, ", ")));
    add("Recorded from", header.producer);
    add("Build", header.build);
    std::string scripts =
        verdict.scripts ? std::string(trimmed(verdict.scripts->stopReason + '\n' + verdict.scripts->text())) : "";
    std::ranges::replace(scripts, '\n', ' ');
    add("Scripts", scripts);
    add("Missing", fmt::to_string(fmt::join(describeLosses(recording, content.ticks), "; ")));
}

void gatherCommands(ReportContent& content, const BugReport& report)
{
    content.commands.push_back({"walkerscope BUNDLE.zip", "opens the clip at this moment"});
    content.commands.push_back({"walkerscope verify BUNDLE.zip", report.scenario.empty()
                                                                     ? "checks the members, and judges the clip again"
                                                                     : "simulates it again, and compares"});
    if (!report.scenario.empty() && !content.findings.empty())
        content.commands.push_back(
            {"walkerscope verify BUNDLE.zip --fixed", "proves a fix that is built in or given with --set"});
    else if (!content.findings.empty())
        content.commands.push_back(
            {"walkerscope verify BUNDLE.zip --fixed --against NEW.wrec", "judges a recording of the fixed game"});
    if (report.scenario.size() <= longestScenario)
        content.scenario = trimmed(report.scenario);
}

} // namespace

bool ReportContent::Row::differs() const
{
    const auto known = std::ranges::find_if_not(values, &std::string::empty);
    return std::ranges::any_of(values, [&](const std::string& value) { return !value.empty() && value != *known; });
}

std::string ReportContent::moment(Tick tick) const
{
    return fmt::format("{} (tick {})", formatTime(tick, tickRate, 2), tick);
}

std::string ReportContent::placeOf(const Finding& finding) const
{
    return fmt::format("{}{}, at {}", finding.machine, finding.entity.empty() ? "" : ", " + finding.entity,
                       moment(finding.tick));
}

std::string ReportContent::valuesHeading() const
{
    return fmt::format("{} at {}", entity.empty() ? "Each machine" : entity + " on each machine", moment(playhead));
}

ReportContent gatherContent(const Recording& recording, const BugReport& report)
{
    ReportContent content{.title = report.title,
                          .note = std::string(trimmed(report.note)),
                          .tickRate = recording.header().tickRate,
                          .ticks = report.ticks,
                          .playhead = report.playhead,
                          .entity = report.entity};
    gatherFindings(content, report);
    const Finding* subject = content.findings.empty() ? nullptr : &content.findings.front();
    if (trimmed(content.title).empty() && subject)
        content.title = fmt::format("{} on {}", subject->check, subject->machine);
    else if (trimmed(content.title).empty())
        content.title = recording.header().title.empty() ? "Bug report" : recording.header().title;
    if (content.entity.empty() && subject)
        content.entity = subject->entity;
    if (content.entity.empty() && !recording.entities().empty())
        content.entity = recording.entities().front().name;
    gatherChain(content, recording);
    choosePlots(content, recording, report);
    gatherValues(content, recording);
    gatherFacts(content, recording, report.verdict);
    gatherCommands(content, report);
    return content;
}

} // namespace walkerscope
