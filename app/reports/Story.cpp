#include "app/reports/Story.h"

#include "inspector/analysis/Causes.h"
#include "inspector/analysis/EventText.h"
#include "inspector/analysis/NumberText.h"
#include "protocol/model/Text.h"
#include "recordings/store/Losses.h"

#include <fmt/format.h>

namespace walkerscope {
namespace {

using namespace analysis;

constexpr std::size_t mostFindings = 30;
constexpr std::size_t mostSteps = 60;
constexpr std::size_t mostPlotsOfFindings = 6;
constexpr std::size_t longestScenario = 4000;

void tellFindings(Story& story, const BugReport& report)
{
    story.findings = report.verdict.findings;
    if (report.finding) {
        std::erase(story.findings, *report.finding);
        story.findings.insert(story.findings.begin(), *report.finding);
    }
    if (story.findings.empty())
        story.findingsRemark = "The checks found nothing in these ticks.";
    if (story.findings.size() > mostFindings) {
        story.findingsRemark =
            fmt::format("{} more are in {}.", story.findings.size() - mostFindings, members::findings);
        story.findings.resize(mostFindings);
    }
    for (const NotRun& notRun : report.verdict.notRun)
        story.notRun.push_back(notRun.check);
}

void tellChain(Story& story, const Recording& recording)
{
    const auto last = story.findings.empty() || !story.findings.front().event
                          ? std::nullopt
                          : recording.event(story.findings.front().event);
    if (!last)
        return;
    const Chain chain = causesOf(recording, *last);
    const std::size_t first = chain.events.size() - std::min(chain.events.size(), mostSteps);
    for (std::size_t i = first; i < chain.events.size(); ++i) {
        const Event& event = chain.events[i];
        EventText told = describe(event);
        story.chain.push_back({i == first ? formatTime(event.tick, story.tickRate, 2)
                                          : delay(event.tick - chain.events[i - 1].tick, story.tickRate),
                               event.id.machine, event.id.text(), std::move(told.title), std::move(told.detail)});
    }
    if (first > 0)
        story.chainRemark = fmt::format("The {} before these are left out.", counted(first, "step"));
    else if (chain.lostCause)
        story.chainRemark = fmt::format("It goes back to {}, which was not recorded.", chain.lostCause.text());
}

void choosePlots(Story& story, const Recording& recording, const BugReport& report)
{
    const auto add = [&](const std::string& name) {
        if (recording.fields().find(name) && std::ranges::count(story.plots, name) == 0)
            story.plots.push_back(name);
    };
    for (const Finding& finding : story.findings) {
        if (story.plots.size() < mostPlotsOfFindings && (finding.entity.empty() || finding.entity == story.entity))
            std::ranges::for_each(finding.fields, add);
    }
    std::ranges::for_each(report.plots, add);
    if (story.plots.empty())
        std::ranges::for_each(std::array{"body.height", "jump.fuel", "shield.percent", "hull.percent"}, add);
}

void tellValues(Story& story, const Recording& recording)
{
    const EntityInfo* entity = recording.findEntity(story.entity);
    std::vector<Frame> frames;
    for (const MachineId machine : recording.machineOrder()) {
        story.machines.push_back(recording.machines()[machine].name);
        frames.push_back(recording.frameAt(machine, story.playhead).value_or(Frame()));
    }
    for (const FieldInfo& field : recording.fields().all()) {
        if (field.type == FieldType::EventCount)
            continue;
        Story::Row row{field.name, field.unit, {}, std::ranges::count(story.plots, field.name) > 0};
        for (const Frame& frame : frames) {
            const Entity* copy = entity ? frame.entity(entity->id) : nullptr;
            const State* state = field.scope == FieldScope::Machine ? &frame.state : copy ? &copy->state : nullptr;
            const auto value = state ? state->value(field) : std::nullopt;
            row.values.push_back(!value ? "" : *value == Value(std::string()) ? "\"\"" : figure(*value));
        }
        if (!std::ranges::all_of(row.values, &std::string::empty))
            story.rows.push_back(std::move(row));
    }
    std::ranges::stable_partition(story.rows, &Story::Row::featured);
}

void tellFacts(Story& story, const Recording& recording)
{
    const Header& header = recording.header();
    const auto add = [&story](const char* label, const std::string& text) {
        if (!text.empty())
            story.facts.emplace_back(label, text);
    };
    add("Run", header.title);
    add("Clip", fmt::format("{} to {}", story.moment(story.ticks.first), story.moment(story.ticks.last)));
    add("Machines", fmt::to_string(fmt::join(story.machines, ", ")));
    add("Recorded from", header.producer);
    add("Build", header.build);
    add("Missing", fmt::to_string(fmt::join(describeLosses(recording, story.ticks), "; ")));
}

void tellCommands(Story& story, const BugReport& report)
{
    story.commands.push_back({"walkerscope BUNDLE.zip", "opens the clip at this moment"});
    story.commands.push_back({"walkerscope verify BUNDLE.zip", report.scenario.empty()
                                                                   ? "checks the members, and judges the clip again"
                                                                   : "simulates it again, and compares"});
    if (!report.scenario.empty() && !story.findings.empty())
        story.commands.push_back({"walkerscope verify BUNDLE.zip --fixed", "with a fix built in or --set, proves it"});
    else if (!story.findings.empty())
        story.commands.push_back(
            {"walkerscope verify BUNDLE.zip --fixed --against NEW.wrec", "judges a recording of the mended game"});
    if (report.scenario.size() <= longestScenario)
        story.scenario = trimmed(report.scenario);
}

} // namespace

bool Story::Row::differs() const
{
    const auto known = std::ranges::find_if_not(values, &std::string::empty);
    return std::ranges::any_of(values, [&](const std::string& value) { return !value.empty() && value != *known; });
}

std::string Story::moment(Tick tick) const
{
    return fmt::format("{} (tick {})", formatTime(tick, tickRate, 2), tick);
}

std::string Story::placeOf(const Finding& finding) const
{
    return fmt::format("{}{}, at {}", finding.machine, finding.entity.empty() ? "" : ", " + finding.entity,
                       moment(finding.tick));
}

std::string Story::valuesHeading() const
{
    return fmt::format("{} at {}", entity.empty() ? "Each machine" : entity + " on each machine", moment(playhead));
}

Story tellStory(const Recording& recording, const BugReport& report)
{
    Story story{.title = report.title,
                .note = std::string(trimmed(report.note)),
                .tickRate = recording.header().tickRate,
                .ticks = report.ticks,
                .playhead = report.playhead,
                .entity = report.entity};
    tellFindings(story, report);
    const Finding* subject = story.findings.empty() ? nullptr : &story.findings.front();
    if (trimmed(story.title).empty() && subject)
        story.title = fmt::format("{} on {}", subject->check, subject->machine);
    else if (trimmed(story.title).empty())
        story.title = recording.header().title.empty() ? "Bug report" : recording.header().title;
    if (story.entity.empty() && subject)
        story.entity = subject->entity;
    if (story.entity.empty() && !recording.entities().empty())
        story.entity = recording.entities().front().name;
    tellChain(story, recording);
    choosePlots(story, recording, report);
    tellValues(story, recording);
    tellFacts(story, recording);
    tellCommands(story, report);
    return story;
}

} // namespace walkerscope
