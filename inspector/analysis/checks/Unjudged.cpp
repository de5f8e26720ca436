#include "inspector/analysis/checks/Unjudged.h"

#include "inspector/analysis/evidence/Replication.h"
#include "inspector/analysis/evidence/Uncompared.h"
#include "protocol/model/CommonEvents.h"

#include <fmt/ranges.h>

namespace walkerscope::analysis {
namespace {

std::optional<Role> roleOf(Need::Kind kind)
{
    if (kind == Need::OnServer)
        return Role::Server;
    return kind == Need::OnClient ? std::optional(Role::Client) : std::nullopt;
}

std::string describe(const Need& need)
{
    std::string names = fmt::to_string(fmt::join(need.names, " or "));
    switch (need.kind) {
    case Need::Tuning: return "tuning " + names;
    case Need::OnServer: return names + " on the server";
    case Need::OnClient: return names + " on a client";
    default: return names;
    }
}

bool isMet(const Evidence& evidence, const Need& need)
{
    const Recording& recording = evidence.recording();
    if (need.kind == Need::Tuning)
        return recording.header().tuningValue(need.names.front()) != nullptr;
    if (evidence.reportsEverything())
        return true;
    if (need.kind == Need::Scripts)
        return evidence.isOfScripts();
    if (need.kind == Need::EngineLines)
        return evidence.isFromLogs() || evidence.isOfScripts() ||
               eventCountField(recording, commonEvents.engineError, noEntity);
    if (need.kind == Need::ReplicatedValue) {
        return std::ranges::any_of(replicatedFields(recording), [&](const FieldInfo* field) {
            return everKnows(recording, Role::Server, *field) && everKnows(recording, Role::Client, *field);
        });
    }
    // Each event kind has its own column, so events are looked up like fields.
    for (FieldId id = 0; id < recording.fields().size(); ++id) {
        const FieldInfo& field = recording.fields()[id];
        const auto names = [&](std::string_view name) { return namesField(name, field.name); };
        if (std::ranges::any_of(need.names, names) && everKnows(recording, roleOf(need.kind), field))
            return true;
    }
    return false;
}

} // namespace

std::optional<NotRun> whyNotRun(const Evidence& evidence, const CheckInfo& info, std::uint64_t judged)
{
    if (info.judgesEngine && evidence.isOfScripts())
        return NotRun{info.name, {"a real engine to judge"}};
    NotRun notRun{info.name};
    for (const Need& need : info.needs) {
        const bool isUnread = need.kind == Need::EngineLines && evidence.isFromLogs() && judged == 0;
        if (!isMet(evidence, need) || isUnread)
            notRun.missing.push_back(describe(need));
    }
    // The simulation reports everything, so if a check was not exercised there, the case simply did not happen.
    if (notRun.missing.empty() && judged == 0 && !evidence.reportsEverything()) {
        const bool byClock = info.comparesMachines && !evidence.wrongClocks().empty();
        notRun.missing.emplace_back(byClock ? "a case to judge on a machine with a correct clock" : "a case to judge");
    }
    return notRun.missing.empty() ? std::nullopt : std::optional(notRun);
}

void addBlindSpots(const Evidence& evidence, bool hasConcluded, const std::set<std::string>& incomplete,
                   Verdict& verdict)
{
    const Recording& recording = evidence.recording();
    std::vector<std::string> lines;
    const auto add = [&](const std::string& check, const std::string& message) {
        verdict.blindSpots.push_back({check, lines.emplace_back(message)});
    };
    for (const std::string& message : recording.header().declarations.leftOut)
        add({}, message);
    if (!evidence.isOfScripts() && !evidence.reportsEverything()) {
        // Before the run ends, a value that has not been compared yet may still be compared later.
        const auto compared = verdict.judgedFields.find("desync");
        const bool hasCompared = compared != verdict.judgedFields.end();
        std::vector<Uncompared> uncompared;
        if (hasCompared)
            uncompared = uncomparedNames(recording, compared->second);
        else if (hasConcluded)
            uncompared = uncomparedNames(recording, {});
        else
            uncompared = uncomparableNames(recording);
        for (auto& [message, hidesDesync] : uncompared) {
            verdict.lacksReplicated = true;
            if (hidesDesync)
                add("desync", message);
            else
                lines.push_back(std::move(message));
        }
    }
    for (const NotRun& notRun : verdict.notRun) {
        if (notRun.lacksTicks && hasConcluded)
            add(notRun.check, fmt::format("your check {} could not be judged: the recording lacks {}", notRun.check,
                                          notRun.missing.front()));
    }
    for (const Finding& note : verdict.notes) {
        if (note.check == "never-agrees")
            add(note.check, fmt::format("never-agrees could not judge {} on {}", note.subject, note.machine));
    }
    for (const std::string& message : incomplete)
        add({}, message);
    verdict.warnings.insert(verdict.warnings.begin(), lines.begin(), lines.end());
}

} // namespace walkerscope::analysis
