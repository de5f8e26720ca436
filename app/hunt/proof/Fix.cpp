// Whether a bundle's fault is gone: the same play was tried, and its checks, which had their occasion, fire nowhere.

#include "app/hunt/proof/BundleClaim.h"
#include "inspector/analysis/CheckRunner.h"
#include "inspector/analysis/Replication.h"
#include "protocol/model/Text.h"
#include "recordings/store/Queries.h"

#include <fmt/ranges.h>

namespace walkerscope::proof {
namespace {

using namespace analysis;

/// How long a variation goes on after the last action, where the scenario goes on for longer than was recorded.
constexpr Tick secondsAfterward = 30;

/// The bundle's own checks are judged as they were then, whatever the new run says under their names.
ChecksToSilence checksToSilence(const BundleClaim& claim)
{
    ChecksToSilence wanted;
    for (const Finding& finding : claim.stored.verdict.findings) {
        wanted.checks.insert(finding.check);
        wanted.subjects.emplace(finding.check, finding.subject);
    }
    std::ranges::copy_if(claim.clip.header().expectations, std::back_inserter(wanted.expectations),
                         [&](const Expectation& expectation) { return wanted.checks.contains(expectation.name); });
    return wanted;
}

/// `whyUnfit` gives the reason, if any, why the recording cannot show a finding to be gone.
void judgeFix(Verification& result, const BundleClaim& claim, const Recording& recording,
              const std::function<std::string(const Finding&, const Verdict&)>& whyUnfit, const Progress& progress)
{
    const ChecksToSilence wanted = checksToSilence(claim);
    CheckRunner runner(recording, wanted.expectations);
    runner.conclude(progress);
    const Verdict now = runner.verdict();
    result.judgedTicks = recording.ticks();
    result.scripts = now.scripts;
    for (const Finding& finding : now.findings)
        (wanted.covers(finding) ? result.again : result.added).push_back(finding);
    for (const std::string& check : wanted.checks)
        result.judged[check] = occasionsOf(check, now);
    for (const Finding& finding : claim.stored.verdict.findings) {
        if (std::ranges::any_of(result.again, [&](const Finding& other) {
                return other.check == finding.check && other.subject == finding.subject;
            }))
            continue;
        std::string reason =
            now.scripts && !now.scripts->stopReason.empty() ? "the run stopped early" : whyUnfit(finding, now);
        if (reason.empty())
            reason = whyNotRun(finding.check, now, runner.checkNames());
        if (reason.empty() && result.judged[finding.check] == 0)
            reason = "the check had no occasion";
        if (const auto fields = now.judgedFields.find(finding.check);
            reason.empty() && fields != now.judgedFields.end() && !finding.fields.empty() &&
            !fields->second.contains(finding.fields.front()))
            reason = fmt::format("the check had no occasion to compare {}", finding.fields.front());
        if (reason.empty())
            result.gone.push_back(finding);
        else
            result.unjudged.push_back({finding, std::move(reason)});
    }
    result.passed = result.again.empty() && result.unjudged.empty();
}

bool knows(const Recording& recording, MachineId machine, const std::string& name)
{
    return std::ranges::any_of(recording.fields().all(), [&](const FieldInfo& field) {
        return field.name == name && field.type != FieldType::EventCount && everKnows(recording, machine, field);
    });
}

/// Those that have frames.
std::vector<MachineId> machinesOf(const Recording& recording, Role role)
{
    std::vector<MachineId> machines = recording.machineOrder();
    std::erase_if(machines, [&](MachineId id) {
        return recording.machines()[id].role != role || recording.machines()[id].ticks().empty();
    });
    return machines;
}

/// A check has its occasion with any machine and any field. The finding was about particular ones.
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
        else if (finding.check == "desync" &&
                 std::ranges::count(replicatedFields(recording), field, &FieldInfo::name) == 0)
            return fmt::format("the new recording does not list {} as replicated", field);
    }
    // These two name the very fields that were wrong; the others name what is worth a plot.
    const bool needsAll = finding.check == "desync" || finding.check == "non-finite";
    if (!lacking.empty() && (needsAll || lacking == had))
        return fmt::format("the new recording lacks {} on a {}", fmt::join(lacking, ", "), roleName);
    return {};
}

/// The same logs pass under limits that are wide enough.
std::string whatIsLooser(const Finding& finding, const Header& then, const Header& now)
{
    const auto info = std::ranges::find(allChecks(), finding.check, &CheckInfo::name);
    if (info == allChecks().end() || !info->comparesMachines)
        return {};
    const bool isDrift = finding.check == "body-drift";
    const std::array<std::pair<const char*, double>, 3> limits{{{allowedLagKey, defaultAllowedLag},
                                                                {driftMetresKey, defaultDriftMetres},
                                                                {driftDegreesKey, defaultDriftDegrees}}};
    for (const auto& [key, usual] : std::span(limits).first(isDrift ? 3 : 1)) {
        const double before = then.tuningNumber(key).value_or(usual);
        if (const double after = now.tuningNumber(key).value_or(usual); after > before)
            return fmt::format("{} is {} in the new recording, and was {}", key, formatNumber(after),
                               formatNumber(before));
    }
    return {};
}

/// Who is there, and what they do when. The other keys are the game's rules and numbers, and the network.
bool changesThePlay(const std::string& assignment)
{
    const std::string_view key = trimmed(std::string_view(assignment).substr(0, assignment.find_first_of(".=")));
    return key == "action" || key == "walker" || key == "client" || key == "seed" || key == "server" ||
           key == "entity" || key == "answer" || key == "player" || key == "character";
}

/// The built-in checks that the changes to the play alone would silence. A user's own may be about that very play.
std::set<std::string> silencedByThePlay(const BundleClaim& claim, const VerifyOptions& options,
                                        const Progress& progress)
{
    std::vector<std::string> changes;
    std::ranges::copy_if(options.overrides, std::back_inserter(changes), changesThePlay);
    if (changes.empty())
        return {};
    std::ranges::copy_if(options.overrides, std::back_inserter(changes),
                         [](const std::string& assignment) { return assignment.starts_with("duration"); });
    std::set<std::string> silenced;
    for (const CheckInfo& info : allChecks())
        silenced.insert(info.name);
    for (const Finding& finding : judge(*simulateInMemory(*loadScenario(*claim.scenario, changes), progress)).findings)
        silenced.erase(finding.check);
    return silenced;
}

std::string shellWord(const std::string& word)
{
    const auto isSafe = [](char c) { return isPlain(c) || std::string_view("_./=:+").find(c) != std::string::npos; };
    if (std::ranges::all_of(word, isSafe))
        return word;
    std::string quoted = "'";
    for (const char c : word)
        quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + '\'';
}

} // namespace

void proveFix(Verification& result, const BundleClaim& claim, const VerifyOptions& options, const Progress& progress)
{
    result.method = Verification::Method::Fixed;
    const sim::ScenarioPtr scenario = loadScenario(*claim.scenario, options.overrides);
    const std::set<std::string> silenced = silencedByThePlay(claim, options, progress.part(0, 0.04));
    const auto whyUnfit = [&](const Finding& finding, const Verdict& verdict) {
        if (scenario->lastTick < result.ticks.last)
            return "the run ends before the bundle's clip does";
        return silenced.contains(finding.check) && occasionsOf(finding.check, verdict) > 0
                   ? "--set changes the play so that it would not show anyway"
                   : "";
    };
    judgeFix(result, claim, *simulateInMemory(*scenario, progress.part(0.04, 0.08)), whyUnfit,
             progress.part(0.08, 0.1));
    if (!result.passed || result.gone.empty() || options.runs == 0)
        return;

    HuntPlan plan{claim.scenario, options.overrides, 1, options.runs, options.threads};
    // A run that was driven by hand is a few seconds of a scenario that may last an hour.
    const std::vector<Tick> actions = scenario->actionTicks();
    const Tick busyUntil = std::max(claim.stored.judged.ticks.last, actions.empty() ? 0 : actions.back());
    const Tick seconds = busyUntil / sim::tickRate + secondsAfterward;
    if (scenario->lastTick > seconds * sim::tickRate &&
        scenario->lastTick == loadScenario(*claim.scenario, {})->lastTick)
        plan.overrides.push_back(fmt::format("duration={}", seconds));
    result.variations = tryVariations(plan, checksToSilence(claim), progress.part(0.1, 1));
    if (!result.variations->stopReason.empty() && !result.variations->failure) {
        result.passed = false;
        result.scripts->stopReason = result.variations->stopReason;
        for (Finding& finding : std::exchange(result.gone, {}))
            result.unjudged.push_back({std::move(finding), "a variation stopped early"});
    }
    if (const auto& failure = result.variations->failure) {
        result.passed = false;
        result.gone.clear();
        result.repeat =
            fmt::format("walkerscope hunt {} --seed {} --runs 1 -o again", shellWord(claim.name), failure->seed);
        for (const std::string& assignment : plan.overrides)
            result.repeat += " --set " + shellWord(assignment);
        for (const auto& [option, folders] :
             {std::pair(" --mod ", &options.scripts.mods), {" --game ", &options.scripts.game}}) {
            for (const Path& folder : *folders)
                result.repeat += option + shellWord(folder.string());
        }
    }
}

void proveFixAgainst(Verification& result, const BundleClaim& claim, const Path& file, const Progress& progress)
{
    const Document document = openDocument(file, Recording::Validation::WholeFile);
    const Recording& recording = *document.recording;
    if (document.bundle && !document.bundle->faults.empty()) {
        for (const std::string& fault : document.bundle->faults)
            result.faults.push_back(fmt::format("{}: {}", file.string(), fault));
        return;
    }
    result.method = Verification::Method::Against;
    const auto stored = document.bundle ? StoredVerdict::in(*document.bundle) : std::nullopt;
    const auto whyUnfit = [&](const Finding& finding, const Verdict& verdict) -> std::string {
        if (stored && stored->judged.ticks != recording.ticks())
            return "the new bundle has only a part of its run";
        const std::string looser = whatIsLooser(finding, claim.clip.header(), recording.header());
        return looser.empty() ? whatIsLacking(finding, claim.clip, recording, verdict) : looser;
    };
    judgeFix(result, claim, recording, whyUnfit, progress);
    addLosses(result, recording, file.string());
}

} // namespace walkerscope::proof
