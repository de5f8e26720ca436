// One quick run of a draft. It is not recorded, and only its events are read.
#pragma once

#include "app/hunt/mod/Draft.h"
#include "recordings/store/Progress.h"

#include <mutex>
#include <unordered_set>

namespace walkerscope::hunting {

/// An event that a check would report.
struct Symptom {
    std::string check;
    std::string subject;
    std::string machine;
    std::string entity;
    Values values;
    enforce::Site site{}; ///< The event's own line, or that of its cause. Its byte is the line's first.

    /// The same for the same fault on any machine.
    std::pair<std::string, std::string> key() const { return {check, subject}; }
};

/// Why calls have stopped, each with its position, and with its script if it has one.
using StopReasons = std::map<std::string, const enforce::Script*>;

struct Trial {
    bool isValid = false; ///< False if the scenario was refused, or a script reached a limit.
    std::string refusal{};
    Tick ticks = 0;
    std::unordered_set<const char*> reached{}; ///< As RanStatements has them.
    std::vector<Symptom> symptoms{};
    /// The methods in which a script failed on another machine than the joiner's.
    std::set<std::string> failedMethods{};
    std::vector<sim::scripted::DrawnAnswer> wantedAnswers{};
    std::set<std::string> wantedClasses{};
    std::vector<const enforce::Variable*> nullMembers{};
    StopReasons stops{};
    std::set<std::string> stoppedMethods{};
    /// Where calls have stopped at a value that another method's stop had made unknown, with that method.
    std::vector<std::pair<enforce::Site, const enforce::Routine*>> voided{};
    std::set<std::string> usedAnswers{};

    bool has(const std::pair<std::string, std::string>& key) const
    {
        return std::ranges::count(symptoms, key, &Symptom::key) > 0;
    }
};

/// Runs the trials of one hunt. Any number of threads may use it at once.
class TrialRunner {
public:
    explicit TrialRunner(const sim::survey::ModSurvey& survey) : m_survey(survey) {}

    const sim::survey::ModSurvey& survey() const { return m_survey; }
    /// `seed` decides the answers that are drawn. `overrides` are as for --set. It throws what `progress` does.
    Trial run(const Draft& draft, const Progress& progress, std::uint64_t seed = 0,
              const std::vector<std::string>& overrides = {});

private:
    using Facts = std::shared_ptr<sim::scripted::SourceFacts>;

    Trial simulate(const Draft& draft, ScenarioToml tables, const Progress& progress, std::uint64_t seed);

    const sim::survey::ModSurvey& m_survey;
    std::mutex m_mutex;                          ///< Guards the members below.
    std::vector<Facts> m_idleFacts;              ///< Each serves one trial at a time.
    std::map<std::string, Trial> m_withoutSteps; ///< By the scenario's text. Many starts share a world.
};

} // namespace walkerscope::hunting
