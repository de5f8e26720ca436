#pragma once

#include "inspector/analysis/checks/Check.h"

namespace walkerscope::analysis {

/// Tells late from never: decides which of the checks' findings the measured lag leaves standing. It rules on what has
/// been judged so far as if the recording ended there, so a live verdict is that of `check` on what has arrived.
class Ruling {
public:
    Ruling(const Evidence& evidence, const std::vector<const Check*>& checks);

    /// Returns the check's findings that stand. Each says whether it healed, and many with one cause are merged.
    std::vector<Finding> findingsOf(const Check& check, const CheckInfo& info) const;
    const std::vector<LinkReport>& links() const { return m_links; }

private:
    using Stage = Suspicion::Stage;
    enum class Outcome { Explained, Fault, Overtaken };

    Tick heardUpTo(const Suspicion& suspicion, Tick tick) const;

    Outcome outcomeOf(const Suspicion& suspicion, Tick began) const;
    bool mayAwaitAnswer(const Suspicion& suspicion) const;
    bool fallsInLull(const Suspicion& suspicion, Tick began) const;
    bool isNeverCorrected(const Suspicion& suspicion, Tick began) const;
    bool isFaultIfWrong(const Suspicion& suspicion, const Stage& stage) const;
    Outcome outcomeIfLate(const Suspicion& suspicion, const Stage& stage) const;
    bool overlapsStall(const std::string& machine, TickRange ticks) const;
    bool fallsInStall(const Finding& finding) const;
    std::string endingOf(const Suspicion& suspicion, Outcome outcome, Tick began) const;

    const Evidence& m_evidence;
    std::map<MachineId, std::vector<Stall>> m_inferredStalls;
    std::vector<LinkReport> m_links;
};

} // namespace walkerscope::analysis
