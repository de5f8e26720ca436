#include "app/hunt/proof/NewRecording.h"

#include "inspector/analysis/checks/Check.h"
#include "inspector/analysis/evidence/Replication.h"
#include "protocol/model/Tolerances.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace walkerscope::proof {
namespace {

using namespace analysis;

/// In seconds. A fault that took longer to appear is still looked for in a recording of this length, plus the check's
/// wait.
constexpr double longestLeadIn = 30;

bool knows(const Recording& recording, MachineId machine, const std::string& name)
{
    return std::ranges::any_of(recording.fields().all(), [&](const FieldInfo& field) {
        return field.name == name && field.type != FieldType::EventCount && everKnows(recording, machine, field);
    });
}

/// Returns the machines in this role that have frames.
std::vector<MachineId> machinesOf(const Recording& recording, Role role)
{
    std::vector<MachineId> machines = recording.machineOrder();
    std::erase_if(machines, [&](MachineId id) {
        return recording.machines()[id].role != role || recording.machines()[id].ticks().empty();
    });
    return machines;
}

/// Returns what the new recording lacks; empty if nothing. Any machine and field can exercise a check, but the finding
/// was about particular ones.
std::string whatIsLacking(const Finding& finding, const Recording& clip, const Recording& recording,
                          const Verdict& verdict)
{
    const auto origin = clip.findMachine(finding.machine);
    const Role role = origin ? clip.machines()[*origin].role : Role::Client;
    const char* roleName = role == Role::Server ? "server" : "client";
    std::vector<MachineId> machines = machinesOf(recording, role);
    if (machines.empty())
        return fmt::format("the new recording has no {}", roleName);
    if (std::ranges::count(verdict.wrongClocks, finding.machine, &WrongClock::machine) > 0)
        return fmt::format("the clock of {} is wrong in the new recording", finding.machine);

    const auto isKnownOn = [&](const std::vector<MachineId>& some, const std::string& field) {
        return std::ranges::any_of(some, [&](MachineId machine) { return knows(recording, machine, field); });
    };
    std::vector<std::string> had;
    std::vector<std::string> lacking;
    for (const std::string& field : finding.fields) {
        if (!origin || !knows(clip, *origin, field))
            continue;
        had.push_back(field);
        if (!isKnownOn(machines, field))
            lacking.push_back(field);
        else if (finding.check == "desync" && !isKnownOn(machinesOf(recording, Role::Server), field))
            return fmt::format("the new recording lacks {} on the server", field);
    }
    // These two checks name exactly the fields that were wrong; the others name fields worth plotting.
    const bool needsAll = finding.check == "desync" || finding.check == "non-finite";
    if (!lacking.empty() && (needsAll || lacking == had))
        return fmt::format("the new recording lacks {} on a {}", fmt::join(lacking, ", "), roleName);
    return {};
}

/// Returns whether every tick counts as exercising the check, so that the count says little.
bool judgesEveryTick(const std::string& check, const Header& header)
{
    const auto own = std::ranges::find(header.expectations, check, &Expectation::name);
    if (own != header.expectations.end())
        return own->mode == Expectation::Mode::Always || own->mode == Expectation::Mode::Never;
    const auto info = std::ranges::find(allChecks(), check, &CheckInfo::name);
    return info != allChecks().end() && (info->eventKinds.empty() || (info->comparesMachines && info->judgesEngine) ||
                                         std::ranges::count(info->needs, Need::EngineLines, &Need::kind) > 0);
}

/// Returns the longest time for which a machine in this role was recorded. With `withServer`, only the time when the
/// server was recorded too counts.
Tick longestPresence(const Recording& recording, Role role, bool withServer)
{
    Tick longest = 0;
    for (const MachineId machine : machinesOf(recording, role)) {
        const TickRange own = recording.machines()[machine].ticks();
        const auto server = withServer ? recording.server() : std::nullopt;
        longest = std::max(longest, own.intersected(server ? recording.machines()[*server].ticks() : own).length());
    }
    return longest;
}

/// Returns why the recording is too short; empty if it is not. It must last as long as the fault took to appear, and
/// then as long as the check waits before it fires.
std::string whyTooShort(const Finding& finding, const Recording& clip, TickRange run, const Recording& recording)
{
    if (!judgesEveryTick(finding.check, clip.header()))
        return {};
    const auto info = std::ranges::find(allChecks(), finding.check, &CheckInfo::name);
    const bool compares = info != allChecks().end() && info->comparesMachines;
    const Header& header = clip.header();
    const Tick second = header.tickRate;
    const auto origin = clip.findMachine(finding.machine);
    const TickRange presence = origin ? clip.machines()[*origin].ticks() : clip.ticks();
    // Where the clip begins or ends inside the run, the machine may have been there for longer.
    const Tick first = presence.first > clip.ticks().first + second ? presence.first : run.first;
    const Tick last = presence.last < clip.ticks().last - second ? presence.last : run.last;
    const Tick wait = compares ? allowedLagOf(header) + 2 * second : 0;
    const Tick leadIn = std::min<Tick>(finding.tick - first, std::llround(longestLeadIn * header.tickRate));
    // Two recordings of the same gameplay never end at quite the same tick.
    const Tick needed = std::min(leadIn + wait, std::max(leadIn, last - first - second / 2));

    const Role role = origin ? clip.machines()[*origin].role : Role::Client;
    const Tick has = longestPresence(recording, role, compares) * second / recording.header().tickRate;
    if (has > needed)
        return {};
    return fmt::format("the new recording has only {} to judge, and the check needs over {} to fire",
                       seconds(has, header.tickRate), seconds(needed, header.tickRate));
}

} // namespace

void applyLimitsOf(const Header& bundled, Recording& recording)
{
    Header header = recording.header();
    for (const std::string_view key : {allowedLagKey, driftMetresKey, driftDegreesKey}) {
        std::erase_if(header.tuning, [key](const TuningValue& value) { return value.key == key; });
        if (const TuningValue* value = bundled.tuningValue(key))
            header.tuning.push_back(*value);
    }
    header.replicated = bundled.replicated;
    header.declarations.fields = bundled.declarations.fields;
    recording.setHeader(std::move(header));
}

std::string whyUnfit(const Finding& finding, const Recording& clip, TickRange run, const Recording& recording,
                     const Verdict& verdict)
{
    const std::string lacking = whatIsLacking(finding, clip, recording, verdict);
    return lacking.empty() ? whyTooShort(finding, clip, run, recording) : lacking;
}

} // namespace walkerscope::proof
