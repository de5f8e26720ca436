#pragma once

#include "app/hunt/ScenarioToml.h"
#include "sim/scripted/DrawnAnswers.h"
#include "sim/survey/ModSurvey.h"
#include "sim/survey/World.h"

namespace walkerscope::hunting {

/// A scenario that a hunt builds for a mod. Ada acts, Bo and Cy look on from the start, and Dee joins afterwards.
struct Draft {
    struct Step {
        const sim::survey::Start* start = nullptr;
        std::vector<std::size_t> choices{}; ///< For each parameter, which of its values.
        bool isOnOther = false;             ///< Its object is Bo's character, and not Ada's.
    };
    /// A member that starts with a made-up value.
    struct Setting {
        const enforce::Variable* member = nullptr;
        std::size_t choice = 0;
    };

    std::vector<std::string> classes{}; ///< Those that the world must have.
    bool hasManagers = true;
    std::vector<Step> steps{};
    std::vector<sim::scripted::DrawnAnswer> answers{};
    std::set<std::string> failingMethods{};
    std::vector<Setting> settings{};
    /// Methods that cannot be run to their end. They are left out, so that what they write stays known.
    std::vector<const enforce::Routine*> skipped{};
    std::string withoutReplication{}; ///< A class whose prefab is taken to inherit no RplComponent.
    std::int64_t seed = 1;            ///< Of the scripts' random numbers.
    bool callsBackPerValue = false;
    bool isLong = false;      ///< It leaves time for slow effects before Dee joins.
    bool joinsSlowly = false; ///< Dee's link has a long delay.
    bool isCoarse = true;     ///< Its trial steps ten times a second, and not in every tick.
    bool startsLate = false;  ///< Nobody is there in the first seconds, as on a real server.

    void need(const std::string& className);
    /// Adds the step before those that it has.
    void prepend(Step step);
};

/// What a saved case compares beyond the defaults: one member of one class, under `same` or `alike`.
struct Comparison {
    std::string className;
    std::string key;
    std::string entry;
};

sim::survey::World worldOf(const sim::survey::ModSurvey& survey, const Draft& draft);

/// The draft's tables, for a trial: every derived member is compared, and `[script]` names no real folder.
ScenarioToml trialTablesOf(const sim::survey::ModSurvey& survey, const Draft& draft);
/// The tables of a case, which has only one bystander.
ScenarioToml caseTablesOf(const sim::survey::ModSurvey& survey, const Draft& draft,
                          const std::optional<Comparison>& comparison);

} // namespace walkerscope::hunting
