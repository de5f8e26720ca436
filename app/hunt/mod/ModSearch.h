#pragma once

#include "app/hunt/CaseWriter.h"
#include "app/hunt/Search.h"
#include "app/hunt/mod/Explorer.h"

namespace walkerscope::hunting {

/// The search through scenarios that it builds for a mod. The seeds go round the ways into its code: the first round is
/// quick, and the later ones are thorough.
class ModSearch : public Search {
public:
    /// Throws Error if the plan's class is not the mod's, or its folder cannot be written to.
    explicit ModSearch(const HuntPlan& plan);

    HuntResult begin() const override;
    Outcome run(std::uint64_t seed, const Progress& progress) const override;
    FoundBug shrinkAndSave(FoundBug found, const Progress& progress) const override;

private:
    struct Target {
        const sim::survey::Start* start; ///< Null to leave the classes alone.
        std::vector<std::string> classes;
    };

    bool isWanted(std::string_view className) const;
    void chooseTargets();

    const HuntPlan& m_plan;
    sim::survey::ModSurvey m_survey;
    mutable TrialRunner m_trials{m_survey};
    mutable StartedWorlds m_worlds{m_trials};
    CaseWriter m_writer;
    std::vector<Target> m_targets;
};

} // namespace walkerscope::hunting
