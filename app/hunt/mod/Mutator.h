#pragma once

#include "app/hunt/mod/Draft.h"
#include "app/hunt/mod/Obstacles.h"
#include "sim/engine/Random.h"

#include <unordered_set>

namespace walkerscope::hunting {

/// Makes the variations of one start's drafts.
class Mutator {
public:
    /// The first `worldsAnswers` answers of each draft are those that its world needs in order to start.
    Mutator(const sim::survey::ModSurvey& survey, const sim::survey::Start& start, std::uint64_t seed,
            std::size_t worldsAnswers);

    /// With the first value of each parameter, unless `isDrawn`.
    Draft::Step stepOf(const sim::survey::Start& start, bool isDrawn);
    /// Later drafts have got further, and are picked more often.
    const Draft& pick(std::span<const Draft> drafts);
    /// Changes one thing. While statements are missed, that is mostly something which the code that has run tests.
    Draft mutated(Draft draft, const std::unordered_set<const char*>& reached, bool hasReachedAll);

    /// The draft with each callback run as its own value lands, and with time for all that follows.
    Draft withEarlyCallbacks(Draft draft);
    /// The draft with larger numbers in its last step; nullopt if it has none.
    std::optional<Draft> withLargerNumbers(Draft draft);
    /// Changes something that one of the obstacles tests, in a way that has not been tried: the most promising one, or
    /// any. Nullopt if none is left.
    std::optional<Draft> pastObstacle(const Draft& draft, std::span<const Obstacle> obstacles, bool isInOrder);

private:
    /// One way past an obstacle.
    struct Change {
        std::string name;
        std::size_t rank = 0; ///< The lowest is the most promising.
        std::function<void(Draft&)> apply;
    };

    void addChanges(const Draft& draft, const Obstacle& obstacle, std::vector<Change>& changes);
    void addChangesOfState(const Draft& draft, const Obstacle& obstacle, std::vector<Change>& changes);
    void set(Draft& draft, Draft::Setting setting) const;
    std::vector<const sim::survey::Start*> writersOf(const enforce::Variable* member) const;
    std::size_t below(std::size_t count);
    std::vector<const enforce::Variable*> membersRead(const std::unordered_set<const char*>& reached) const;
    bool changeArgument(Draft& draft);
    bool changeAnswer(Draft& draft);
    bool addSetUp(Draft& draft, std::span<const enforce::Variable* const> members);
    bool setMember(Draft& draft, std::span<const enforce::Variable* const> members);
    bool changeCircumstances(Draft& draft);

    const sim::survey::ModSurvey& m_survey;
    const sim::survey::Start& m_start;
    sim::Random m_random;
    std::size_t m_worldsAnswers;
    std::set<std::pair<const enforce::Statement*, std::string>> m_tried; ///< Each change's name, with its obstacle.
};

} // namespace walkerscope::hunting
