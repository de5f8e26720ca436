#pragma once

#include "inspector/analysis/Check.h"
#include "inspector/analysis/Clocks.h"
#include "recordings/store/Progress.h"

namespace walkerscope::analysis {

class ExpectationCheck;

/// Runs every check over a recording, once through. It can follow one that grows, in memory that does not.
class Judge {
public:
    /// The recording's own expectations are checked beside `expectations`.
    explicit Judge(const Recording& recording, const std::vector<Expectation>& expectations = {});
    ~Judge();

    /// Judges what has been added, as far as every machine has reported. Returns whether it found something.
    bool advance(const Progress& progress = {});
    /// Judges the rest, as no more will come.
    void conclude(const Progress& progress = {});
    Verdict verdict() const;
    /// The built-in checks and the expectations, each name once.
    std::vector<std::string> checkNames() const;

private:
    struct Member {
        CheckInfo info;
        std::unique_ptr<Check> check;
        ExpectationCheck* expectation = nullptr; ///< The same object, for a user's check.
    };
    struct Postponed {
        Check* check;
        MachineId machine;
        Event event;
    };

    void judgeUpTo(Tick last, const Progress& progress);
    void judgeChunk(MachineId machine, const Recording::ChunkPtr& chunk, TickRange ticks);
    void inspect(const EntitySlice& slice, RowMask rows, RowMask comparable);
    std::size_t findingCount() const;
    std::optional<NotRun> whyNotRun(const Member& member) const;
    bool isMet(const Need& need) const;

    Evidence m_evidence;
    Clocks m_clocks{m_evidence};
    std::vector<Member> m_members;
    std::multimap<std::string, std::size_t> m_listeners; ///< Places in m_members.
    std::vector<Postponed> m_postponed;
    Tick m_next = 0;
};

Verdict judge(const Recording& recording, const std::vector<Expectation>& expectations = {},
              const Progress& progress = {});

} // namespace walkerscope::analysis
