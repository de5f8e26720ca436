#include "app/reports/Reproduction.h"

#include "inspector/analysis/text/NumberText.h"
#include "protocol/base/Text.h"

#include <fmt/ranges.h>

namespace walkerscope {
namespace {

constexpr std::size_t longestScenario = 4000;

/// Returns a file's name as one argument of a shell command.
std::string shellArgument(std::string name)
{
    std::ranges::replace_if(name, [](unsigned char c) { return c < ' '; }, '?');
    name = (name.starts_with('-') ? "./" : "") + validUtf8(name);
    if (name.find_first_of(" &'()*;<>?[]^{|}~#\"$`\\!") == std::string::npos)
        return name;
    // Double quotes serve on Windows too, but a POSIX shell still reads these characters within them.
    if (name.find_first_of("\"$`\\!") == std::string::npos)
        return '"' + name + '"';
    return fmt::format("'{}'", fmt::join(split(name, '\''), "'\\''"));
}

/// Describes a client's link at the playhead, such as "latency 40 ms, jitter 0 ms, loss 2 %".
std::string linkText(const Recording& recording, MachineId client, const ReportContent& content)
{
    const State state = recording.frameAt(client, content.playhead, {.only = noEntity}).value_or(Frame()).state;
    const auto figure = [](std::optional<float> value, double factor, const char* unit) {
        return value ? analysis::formatNumber(*value * factor) + unit : "unknown";
    };
    std::string text = fmt::format("latency {}, jitter {}, loss {}", figure(state.get(fields::link::latency), 1, " ms"),
                                   figure(state.get(fields::link::jitter), 1, " ms"),
                                   figure(state.get(fields::link::loss), 100, " %"));
    if (const TickRange own = recording.machines()[client].ticks(); !own.empty() && own.first > content.ticks.first)
        text += "; first recorded at " + content.moment(own.first);
    return text;
}

std::vector<ReportContent::Command> bundleCommands(const BugReport& report, bool hasFindings)
{
    const std::string zip = shellArgument(report.bundleName);
    const std::string verify = "walkerscope verify " + zip;
    const bool hasScenario = !report.scenario.empty();
    std::vector<ReportContent::Command> commands{
        {"walkerscope " + zip, "opens the clip at this moment"},
        {verify, hasScenario ? "simulates it again, and compares" : "checks the members, and judges the clip again"}};
    if (hasFindings && hasScenario)
        commands.push_back({verify + " --fixed", "proves a fix that is built in or given with --set"});
    else if (hasFindings)
        commands.push_back({verify + " --fixed --against NEW.wrec", "judges a recording of the fixed game"});
    return commands;
}

} // namespace

void gatherReproduction(ReportContent& content, const Recording& recording, const BugReport& report)
{
    for (const MachineId machine : recording.machineOrder()) {
        if (const MachineInfo& info = recording.machines()[machine]; info.role == Role::Client)
            content.network.emplace_back(info.name, linkText(recording, machine, content));
    }
    // A page that is sent alone is the only place for the scenario, however long that is.
    if (report.scenario.size() <= longestScenario || report.bundleName.empty())
        content.scenario = trimmed(report.scenario);
    if (!report.bundleName.empty())
        content.commands = bundleCommands(report, !content.findings.empty());
    else if (!content.scenario.empty())
        content.commands = {
            {"walkerscope scenario.toml", "opens the scenario below, once it is saved under that name"}};
}

} // namespace walkerscope
