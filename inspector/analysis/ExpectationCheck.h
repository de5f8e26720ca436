#pragma once

#include "inspector/analysis/Check.h"
#include "inspector/analysis/UnseenTexts.h"

namespace walkerscope::analysis {

/// A user's own check, from `[[expect]]`.
class ExpectationCheck : public Check {
public:
    ExpectationCheck(const Evidence& evidence, Expectation expectation)
        : Check(evidence), m_expectation(std::move(expectation))
    {
    }

    void inspect(const EntitySlice& slice, RowMask rows) override;
    /// Whether it names the shot, or its kind.
    bool asksFor(const EntityEntry& shot) const
    {
        return m_expectation.kind == shot.kind || m_expectation.entity() == shot.name;
    }
    /// At the end of the recording, when what should have happened eventually is overdue.
    void conclude();
    /// None if it has judged all that it needs to.
    std::optional<NotRun> whyNotRun() const;
    std::vector<std::string> warnings() const;

private:
    /// A growing recording may bring a watch only later.
    bool parse();
    std::optional<Condition> conditionOn(const EntitySlice& slice) const;
    /// Whether the recording has all the frames in which the condition might have held.
    bool sawAllItsTicks() const;
    std::string valuesIn(const Condition& condition, const EntitySlice& slice, int row, bool overwritten) const;
    std::optional<std::string> mistake() const;

    Expectation m_expectation;
    std::optional<Condition> m_condition;
    std::optional<UnseenTexts> m_unseen;
    FieldId m_fieldCount = 0;
    std::string m_mistake;
    std::optional<EntitySlice> m_own; ///< Of the machine itself, in the present chunk.
    bool m_held = false;
    std::optional<std::pair<MachineId, EntityId>> m_firstJudged;
    EpisodeTracker m_episodes{evidence(), EpisodeTracker::Least::OneTick};
};

} // namespace walkerscope::analysis
