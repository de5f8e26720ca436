#pragma once

// Finds replication faults by reading scripts; see docs/lint.md.

#include "sim/enforce/names/Attributes.h"
#include "sim/enforce/names/Program.h"

#include <map>

namespace walkerscope::enforce {

class Linter;

struct Rule {
    enum Level { Warning, Error };

    std::string_view name;
    Level level = Error;
    std::string_view summary; ///< One line.
    std::string_view explanation;
    std::string_view wrong; ///< A script in which it fires, and no other rule does.
    std::string_view right; ///< The same script, fixed.
    void (*run)(Linter&) = nullptr;

    const char* levelName() const { return level == Error ? "error" : "warning"; }
};

const std::vector<Rule>& allRules();

struct Finding {
    const Rule* rule = nullptr;
    const Script* script = nullptr;
    SourceRange range;
    std::string subject; ///< What it is about, such as a member or a method. A baseline knows a finding by it.
    std::string message;
    std::string help; ///< How to fix it.
};

struct LintResult {
    std::size_t files = 0;
    std::vector<Finding> findings;          ///< By file and position.
    std::vector<Program::Problem> unparsed; ///< The first error of each file that has one. Nothing is found in those.
    /// For each rule, how many cases it could judge.
    std::map<std::string_view, std::size_t> judged;
    std::size_t allowed = 0;                    ///< Findings that a comment has silenced.
    std::vector<std::string_view> missingBases; ///< The missing bases of replicated classes, sorted.
};

/// Looks at the scripts of Origin::Mod. The result points into the program.
LintResult lint(const Program& program, const ServerSystems& serverSystems = {},
                const std::vector<std::string>& ignoredRules = {});

} // namespace walkerscope::enforce
