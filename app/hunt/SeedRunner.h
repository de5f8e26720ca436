#pragma once

#include "app/hunt/CaseFiles.h"
#include "app/hunt/SeededScenarios.h"

#include <map>

namespace walkerscope::hunting {

/// Returns the check and the subject. Findings that agree in both are the same bug.
inline std::pair<std::string, std::string> caseOf(const analysis::Finding& finding)
{
    return {finding.check, finding.subject};
}

/// Runs the scenario of each seed of one hunt, and shrinks and saves bugs. Any number of threads may use it at once.
class SeedRunner {
public:
    struct Outcome {
        Tick ticks = 0;
        std::vector<analysis::Finding> findings; ///< The first finding of each case, sorted by caseOf().
        std::optional<analysis::ScriptedRun> scripts{};
        std::vector<analysis::BlindSpot> blindSpots{};
    };

    /// Throws Error if the plan is not valid, or its folder cannot be written to.
    explicit SeedRunner(const HuntPlan& plan);

    /// Simulates and checks the scenario of one seed. Throws Cancelled if `progress` does.
    Outcome run(std::uint64_t seed, const Progress& progress) const;
    /// Shrinks the case until `progress` throws Cancelled, and writes its scenario and bundle.
    FoundBug shrinkAndSave(FoundBug found, const Progress& progress) const;

private:
    std::string stemOf(const analysis::Finding& finding) const;
    CaseFiles filesFor(const std::string& stem) const;
    void nameFiles(const std::vector<std::string>& checks);

    const HuntPlan& m_plan;
    SeededScenarios m_scenarios;
    std::map<std::string, std::string> m_stems; ///< For each check, the base name of its two files.
};

} // namespace walkerscope::hunting
