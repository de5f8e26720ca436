#pragma once

#include "inspector/analysis/Check.h"
#include "inspector/analysis/Clocks.h"
#include "recordings/store/Progress.h"

namespace walkerscope::analysis {

class ExpectationCheck;

/// Runs every check over a recording, once through. It can follow one that grows, in memory that does not.
class CheckRunner {
public:
    /// The recording's own expectations are checked beside `expectations`.
    explicit CheckRunner(const Recording& recording, const std::vector<Expectation>& expectations = {});
    ~CheckRunner();

    /// Judges what has been added, as far as every machine has reported. Returns whether it found something.
    bool advance(const Progress& progress = {});
    /// Judges the rest, as no more will come.
    void conclude(const Progress& progress = {});
    Verdict verdict() const;
    /// The built-in checks and the expectations, each name once.
    std::vector<std::string> checkNames() const;

private:
    struct RunningCheck {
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
    void judgeExpectationsUpTo(Tick last);
    void judgeChunk(MachineId machine, const Recording::ChunkPtr& chunk, TickRange ticks);
    /// Only a user's check that asks for it is shown a shot.
    void inspectShot(const Recording::ChunkPtr& chunk, MachineId machine, const EntityEntry& shot, RowMask rows);
    void inspect(const EntitySlice& slice, RowMask rows, RowMask comparable);
    std::size_t findingCount() const;
    std::optional<NotRun> whyNotRun(const RunningCheck& running) const;
    bool isMet(const Need& need) const;

    Evidence m_evidence;
    Clocks m_clocks{m_evidence};
    std::vector<RunningCheck> m_checks;
    std::multimap<std::string, std::size_t> m_listeners; ///< Places in m_checks.
    std::vector<Postponed> m_postponed;
    ScriptedRun m_scripts;
    Tick m_next = 0;
};

Verdict judge(const Recording& recording, const std::vector<Expectation>& expectations = {},
              const Progress& progress = {});

} // namespace walkerscope::analysis
