#pragma once

#include "inspector/analysis/checks/Check.h"
#include "inspector/analysis/checks/EpisodeTracker.h"
#include "inspector/analysis/checks/UnseenTexts.h"
#include "inspector/analysis/checks/Waits.h"

#include <set>

namespace walkerscope::analysis {

/// A user's own check, from `[[expect]]`.
class ExpectationCheck : public Check {
public:
    ExpectationCheck(const Evidence& evidence, Expectation expectation);

    /// Judges a condition that follows the frames.
    void inspect(const EntitySlice& slice, RowMask rows) override;
    /// Judges any other, tick by tick.
    void judgeUpTo(Tick last);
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
    /// A growing recording may bring a watch, a machine or an entity only later.
    bool parse();
    std::vector<const Expression*> conditions() const;
    bool followsFrames() const { return !m_then && m_condition && m_condition->followsFrames(); }
    bool takes(EntityId entity);
    /// Whether all its terms name their machines, so that it says the same on every machine.
    bool isSameEverywhere() const;
    /// Whether its terms read more than one machine, whose clocks may differ.
    bool comparesMachines() const;
    /// The machine that a finding about the subject is listed under.
    MachineId machineToBlame(Subject subject) const;
    /// Like " for atlas on c1".
    std::string whereText(Subject subject) const;
    void noteTruth(Subject subject, Truth truth);
    RowMask wrongIn(Truth truth) const
    {
        return m_expectation.mode == Expectation::Mode::Always ? truth.fails : truth.holds;
    }
    void followTicks(const Expression& condition, const Stride& stride);
    void followResponse(const Expression& when, const Expression& then, const Stride& stride);
    /// With the values at the tick, or those that an event has kept.
    void tell(const Expression& condition, Subject subject, Tick tick, Tick valuesAt,
              const std::optional<Event>& overwritten);
    void addFieldsTo(Finding& finding) const;
    /// Whether the recording has all the frames in which the condition might have held.
    bool sawAllItsTicks() const;
    std::optional<std::string> mistake() const;

    Expectation m_expectation;
    Evaluator m_evaluator{recording()};
    std::optional<Expression> m_condition;
    std::optional<Expression> m_then;
    std::vector<UnseenTexts> m_unseen;
    std::array<std::size_t, 3> m_namesParsedWith{};
    std::string m_mistake;
    bool m_held = false;
    std::optional<Subject> m_firstJudged;
    EpisodeTracker m_episodes{evidence(), EpisodeTracker::Least::OneTick};
    Tick m_next = 0;           ///< The first tick that judgeUpTo() has not.
    std::set<Subject> m_wrong; ///< When it was last known.
    Waits m_waits;
};

} // namespace walkerscope::analysis
