#pragma once

#include "inspector/analysis/Check.h"
#include "inspector/analysis/Condition.h"

namespace walkerscope::analysis {

/// A user's own check, from `[[expect]]`.
class ExpectationCheck : public Check {
public:
    ExpectationCheck(const Evidence& evidence, Expectation expectation)
        : Check(evidence), m_expectation(std::move(expectation))
    {
    }

    void inspect(const Sheet& sheet, RowMask rows) override;
    /// At the end of the recording, when what should have happened eventually is overdue.
    void conclude();
    /// What it lacked, if it could judge nothing.
    std::vector<std::string> missing() const;

private:
    /// A growing recording may bring a watch only later.
    bool parse();
    /// Whether the recording has all the frames in which the condition might have held.
    bool sawAllItsTicks() const;
    std::string valuesIn(const Sheet& sheet, const Sheet& own, int row) const;

    Expectation m_expectation;
    std::optional<Condition> m_condition;
    bool m_aboutWalkers = true;
    FieldId m_fieldCount = 0;
    std::string m_mistake;
    std::optional<Sheet> m_own; ///< Of the machine itself, in the present chunk.
    bool m_held = false;
    std::optional<std::pair<MachineId, WalkerId>> m_judged;
    Episodes m_episodes{evidence(), Episodes::Least::OneTick};
};

} // namespace walkerscope::analysis
