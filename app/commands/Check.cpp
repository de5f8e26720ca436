#include "app/Console.h"
#include "app/commands/Commands.h"
#include "app/commands/Shared.h"
#include "app/reports/VerdictText.h"
#include "inspector/analysis/Condition.h"
#include "inspector/analysis/Judge.h"
#include "protocol/Text.h"
#include "sim/scenario/ScenarioText.h"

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

    if (arguments.has("--junit"))
        writeFileWhole(arguments.text("--junit"), toJunit(verdict, checks, required, Path(name).filename().string()));
    printResult(arguments.has("--json") ? jsonText(toJson(verdict)) : toText(verdict, recording.header().tickRate));
    bool passed = verdict.findings.empty();
    for (const NotRun& notRun : verdict.notRun) {
        if (std::ranges::count(required, notRun.check) > 0) {
            printMessage(fmt::format("the required check {} could not run", notRun.check));
            passed = false;
        }
    }
    return withLosses(passed ? Exit::Yes : Exit::No, document, name);
}

} // namespace

Command check()
{
    return {"check",
            "Look for bugs in a recording",
            {fileOption,
             {"--expect", Option::Repeated, "TOML", "A file of [[expect]] tables to check as well"},
             {"--ignore", Option::Repeated, "CHECK", "Leave this check out"},
             {"--require", Option::Repeated, "CHECK", "Fail if this check lacks its inputs"},
             jsonOption,
             {"--junit", Option::Optional, "FILE", "Also write a JUnit report"},
             forceOption},
            checkFile};
}

} // namespace walkerscope::commands
