#include "sim/enforce/lint/Lint.h"

#include "protocol/base/Text.h"
#include "sim/enforce/lint/rules/Rules.h"

#include <algorithm>

namespace walkerscope::enforce {

namespace {

/// Whether a comment silences the finding, on the line before or at the end of its own line.
bool isAllowed(const Finding& finding)
{
    constexpr std::string_view mark = "walkerscope: allow ";
    const int own = finding.script->locate(finding.range.begin).line;
    return std::ranges::any_of(std::array{own - 1, own}, [&](int number) {
        const std::string_view line = trimmed(finding.script->line(number));
        const std::size_t start = line.find(mark, line.find("//"));
        if (start == std::string_view::npos || (number != own && !line.starts_with("//")))
            return false;
        std::string words(line.substr(start + mark.size()));
        std::ranges::replace_if(words, std::not_fn(isPlain), ' ');
        return std::ranges::count(split(words, ' '), finding.rule->name) > 0;
    });
}

} // namespace

const std::vector<Rule>& allRules()
{
    using namespace rules;
    static const std::vector<Rule> table{
        rpcArguments(),      rpcTarget(),        callbackMissing(),     saveTruncates(),      saveLoad(),
        rpcArgumentType(),   rpcNeverOwned(),    missingBump(),         lateJoiner(),         bumpWithoutProps(),
        unknownName(),       codecIncomplete(),  broadcastFromClient(), broadcastNeverRuns(), rpcDuringInit(),
        propNotReplicated(), clientWritesProp(), savedNeverSent(),      serverOnlyMember()};
    return table;
}

LintResult lint(const Program& program, const ServerSystems& serverSystems,
                const std::vector<std::string>& ignoredRules)
{
    LintResult result;
    for (const auto& [script, origin] : program.sources()) {
        result.files += origin == Origin::Mod ? 1 : 0;
        if (origin == Origin::Mod && !script->errors.empty())
            result.unparsed.push_back({script.get(), script->errors.front()});
    }
    std::set<const Script*> reported;
    for (const Program::Problem& problem : program.problems()) {
        if (problem.script->errors.empty() && reported.insert(problem.script).second)
            result.unparsed.push_back(problem);
    }
    Types types(program);
    Linter linter(types, serverSystems, result);
    for (const Rule& rule : allRules()) {
        if (std::ranges::count(ignoredRules, rule.name) == 0)
            linter.run(rule);
    }
    result.allowed = std::erase_if(result.findings, isAllowed);
    std::ranges::stable_sort(result.findings, {}, [](const Finding& finding) {
        return std::tie(finding.script->path, finding.range.begin);
    });

    std::set<std::string_view> missing;
    for (const Class* layer : linter.classes()) {
        for (const Class* below = isReplicated(*layer) ? layer : nullptr; below; below = below->parent) {
            const bool isSketch = below->origin == Origin::Engine && !below->declaration->attribute("NoReplication");
            missing.insert(isSketch ? below->name() : below->missingBase);
            if (isSketch)
                break;
        }
    }
    missing.erase("");
    result.missingBases.assign(missing.begin(), missing.end());
    return result;
}

} // namespace walkerscope::enforce
