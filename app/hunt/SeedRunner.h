#pragma once

#include "app/hunt/CaseFiles.h"
#include "app/hunt/SeededScenarios.h"

#include <map>

namespace walkerscope::hunting {

/// What makes findings the same bug.
inline std::pair<std::string, std::string> caseOf(const analysis::Finding& finding)
{
    return {finding.check, finding.subject};
}

/// The scenarios of one hunt, by seed, and what is done with each. Any number of threads may use it at once.
class SeedRunner {
public:
    struct Outcome {
        Tick ticks = 0;
        std::vector<analysis::Finding> findings; ///< The first of each case, by case.
        std::optional<analysis::ScriptedRun> scripts{};
        std::vector<analysis::BlindSpot> blindSpots{};
    };

    /// Throws Error if the plan is not valid, or its folder cannot be written to.
    explicit SeedRunner(const HuntPlan& plan);

    /// Throws Cancelled if `progress` does.
    Outcome run(std::uint64_t seed, const Progress& progress) const;
    /// Shrinks the case until `progress` throws Cancelled, and writes its scenario and bundle.
    FoundBug shrinkAndSave(FoundBug found, const Progress& progress) const;

private:
    std::string stemOf(const analysis::Finding& finding) const;
    CaseFiles filesFor(const std::string& stem) const;
    void nameFiles(const std::vector<std::string>& checks);

    const HuntPlan& m_plan;
    SeededScenarios m_scenarios;
    std::map<std::string, std::string> m_stems; ///< Of each check's two files.
};

} // namespace walkerscope::hunting
