#pragma once

#include "inspector/analysis/checks/Check.h"
#include "inspector/analysis/evidence/Clocks.h"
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
    /// Whether frames have arrived for ticks that were already judged without them, as when a machine's backlog comes
    /// late. Only a new runner takes those into account.
    bool hasMissedFrames() const { return m_hasMissedFrames; }
    /// Before judging a clip: also report the episodes that began before it.
    void judgeOngoingEpisodes() { m_evidence.judgeOngoingEpisodes(); }
    /// Judges the rest, as no more will come.
    void conclude(const Progress& progress = {});
    Verdict verdict() const;
    /// The built-in checks and the expectations, each name once.
    std::vector<std::string> checkNames() const;

    /// The verdict on a finished recording, with its machines shared among threads. None if that met damage or a wrong
    /// clock, which bear on what is said of the other machines.
    static std::optional<Verdict> inShares(const Recording& recording, const std::vector<Expectation>& expectations,
                                           int threads, const Progress& progress);

private:
    /// Which part of the work it does.
    enum class Part { All, BuiltInChecks, Expectations };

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

    /// `machines` is empty for all.
    CheckRunner(const Recording& recording, const std::vector<Expectation>& expectations, Part part,
                std::vector<MachineId> machines);

    void judgeUpTo(Tick last, const Progress& progress);
    void judgeMachine(MachineId machine, TickRange ticks);
    void followServer(MachineId server, const Recording::ChunkPtr& chunk, TickRange ticks);
    void judgeChunk(MachineId machine, const Recording::ChunkPtr& chunk, TickRange ticks);
    /// Only a user's check that asks for it is shown a shot.
    void inspectShot(const Recording::ChunkPtr& chunk, MachineId machine, const EntityEntry& shot, RowMask rows);
    void inspect(const EntitySlice& slice, RowMask rows, RowMask comparable);
    std::size_t findingCount() const;
    std::optional<NotRun> whyNotRun(const RunningCheck& running) const;
    bool isMet(const Need& need) const;
    void noteMissedFrames();
    /// Warns of what should have been judged, and was not.
    void addBlindSpots(Verdict& verdict) const;

    Evidence m_evidence;
    Part m_part;
    std::vector<MachineId> m_machines;
    Clocks m_clocks{m_evidence, m_machines};
    std::vector<RunningCheck> m_checks;
    std::multimap<std::string, std::size_t> m_listeners; ///< Places in m_checks.
    std::vector<Postponed> m_postponed;
    ScriptedRun m_scripts;
    std::set<std::string> m_incomplete; ///< The messages of run.incomplete events.
    Tick m_next = 0;
    std::vector<Tick> m_lastTicks; ///< Of each machine, as of the last advance().
    bool m_hasMissedFrames = false;
    bool m_hasConcluded = false;
};

/// The same on any number of threads.
Verdict judge(const Recording& recording, const std::vector<Expectation>& expectations = {},
              const Progress& progress = {}, int threads = 1);

} // namespace walkerscope::analysis
