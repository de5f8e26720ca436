#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "app/reports/VerdictText.h"
#include "inspector/analysis/Condition.h"
#include "inspector/analysis/Judge.h"
#include "protocol/model/Text.h"
#include "sim/walker/scenario/ScenarioText.h"

#include <fmt/format.h>

namespace walkerscope::commands {
namespace {

using namespace analysis;

std::vector<Expectation> readExpectations(const Arguments& arguments, const Recording& recording)
{
    std::vector<Expectation> all;
    for (const std::string& path : arguments.list("--expect")) {
        for (Expectation& expectation : sim::parseExpectations(readFile(path, sim::limits::fileBytes), path)) {
            requireValidCondition(expectation, recording.fields(), path);
            all.push_back(std::move(expectation));
        }
    }
    return all;
}

std::vector<std::string> checksNamedBy(const Arguments& arguments, const std::string& option,
                                       const std::vector<std::string>& known)
{
    std::vector<std::string> names = arguments.commaList(option);
    for (const std::string& name : names) {
        if (std::ranges::count(known, name) == 0)
            throw Error(option + ": " + unknownName("check", name, known));
    }
    return names;
}

/// Says on stderr what has not.
bool hasRunWhatWasAskedFor(const Verdict& verdict, const std::vector<std::string>& required)
{
    bool all = true;
    for (const NotRun& idle : idleChecks(verdict)) {
        if (idle.byMistake)
            printMessage(fmt::format("your check {} could not run: {}", idle.check, fmt::join(idle.missing, "; ")));
        else if (std::ranges::count(required, idle.check) > 0)
            printMessage(fmt::format("the required check {} could not run: it lacks {}", idle.check,
                                     fmt::join(idle.missing, "; ")));
        else
            continue;
        all = false;
    }
    return all;
}

Exit checkFile(const Arguments& arguments)
{
    const std::string name = arguments.text("FILE");
    if (arguments.has("--junit")) {
        OutputGuard guard = guardFrom(arguments, {name});
        std::ranges::copy(arguments.list("--expect"), std::back_inserter(guard.inputs));
        guard.require(arguments.text("--junit"), OutputKind::Other);
    }
    const Document document = openDocument(name);
    const Recording& recording = *document.recording;
    Judge judge(recording, readExpectations(arguments, recording));
    std::vector<std::string> checks = judge.checkNames();
    const std::vector<std::string> ignored = checksNamedBy(arguments, "--ignore", checks);
    const std::vector<std::string> required = checksNamedBy(arguments, "--require", checks);
    const auto isIgnored = [&](const std::string& check) { return std::ranges::count(ignored, check) > 0; };
    if (const auto both = std::ranges::find_if(required, isIgnored); both != required.end())
        throw Error(fmt::format("{} is both required and ignored", *both));

    judge.conclude(ProgressLine("checking").progress());
    Verdict verdict = judge.verdict();
    std::erase_if(checks, isIgnored);
    std::erase_if(verdict.findings, [&](const Finding& finding) { return isIgnored(finding.check); });
    std::erase_if(verdict.notRun, [&](const NotRun& notRun) { return isIgnored(notRun.check); });
    std::erase_if(verdict.judged, [&](const auto& entry) { return isIgnored(entry.first); });

    if (arguments.has("--junit"))
        writeFileWhole(arguments.text("--junit"), toJunit(verdict, checks, required, Path(name).filename().string()));
    const int rate = recording.header().tickRate;
    printResult(arguments.has("--json") ? jsonText(toJson(verdict))
                                        : toText(verdict, rate, arguments.has("--verbose")));
    for (const std::string& warning : verdict.warnings)
        printMessage("warning: " + warning);
    for (const WrongClock& clock : verdict.wrongClocks)
        printMessage(describe(clock, rate));

    bool passed = hasRunWhatWasAskedFor(verdict, required) && verdict.findings.empty();
    if (!required.empty() && verdict.lacksReplicated) {
        printMessage("--require cannot be met while a replicated name is not compared");
        passed = false;
    }
    return withLosses(!passed ? Exit::No : verdict.wrongClocks.empty() ? Exit::Yes : Exit::Partial, document, name);
}

} // namespace

Command check()
{
    return {"check",
            "Look for bugs in a recording",
            {fileOption,
             {"--expect", Option::Repeated, "TOML", "A file of [[expect]] tables to check as well"},
             {"--ignore", Option::Repeated, "CHECK", "Leave this check out"},
             {"--require", Option::Repeated, "CHECK", "Fail if this check judges nothing"},
             {"--verbose", Option::Flag, "", "List the checks that judged nothing, and what each lacks"},
             jsonOption,
             {"--junit", Option::Optional, "FILE", "Also write a JUnit report"},
             forceOption},
            checkFile};
}

} // namespace walkerscope::commands
