#pragma once

#include "inspector/analysis/checks/Check.h"
#include "inspector/analysis/checks/Dormancy.h"
#include "inspector/analysis/evidence/Clocks.h"
#include "recordings/store/Progress.h"

namespace walkerscope::analysis {

class ExpectationCheck;

/// Runs every check over a recording in one pass. It can follow a growing recording in bounded memory.
class CheckRunner {
public:
    /// Runs the built-in checks and the user's own: those stored in the recording, and `expectations`.
    explicit CheckRunner(const Recording& recording, const std::vector<Expectation>& expectations = {});
    ~CheckRunner();

    /// Judges new frames, up to the tick that every machine has reached. Returns whether there may be new findings.
    bool advance(const Progress& progress = {});
    /// Returns whether frames have arrived for ticks that were already judged, as when a machine's backlog comes late.
    /// Only a new runner takes those frames into account.
    bool hasMissedFrames() const { return m_hasMissedFrames; }
    /// Also reports faults that began before a clip's first tick. Call this before judging the clip.
    void judgeOngoingEpisodes() { m_evidence.judgeOngoingEpisodes(); }
    /// Inspects every copy in every frame, also those that rest. That is slower, and must give the same verdict.
    void keepAllAwake() { m_evidence.keepAllAwake(); }
    std::size_t dormantCount() const;
    /// Judges the remaining ticks. Call this when no more frames will come.
    void conclude(const Progress& progress = {});
    Verdict verdict() const;
    /// Returns the names of the built-in checks and the expectations, without duplicates.
    std::vector<std::string> checkNames() const;

    /// Judges a finished recording with its machines divided among threads. Returns nothing if a thread finds corrupt
    /// data or a machine whose clock is wrong, since those affect the findings on other machines.
    static std::optional<Verdict> judgeInParallel(const Recording& recording,
                                                  const std::vector<Expectation>& expectations, int threads,
                                                  const Progress& progress);

private:
    /// Which checks a runner runs.
    enum class Part { All, BuiltInChecks, Expectations };

    struct RunningCheck {
        CheckInfo info;
        std::unique_ptr<Check> check;
        ExpectationCheck* expectation = nullptr; ///< Points to `check` if that is a user's check; else null.
    };
    /// An event that a check can judge only when later frames have arrived.
    struct PostponedEvent {
        Check* check;
        MachineId machine;
        Event event;
    };

    /// The checks that see the entities of one kind.
    struct Audience {
        std::vector<Check*> checks;
        std::vector<bool> comparesMachines; ///< For each of them.
    };

    /// An empty `machines` means all machines.
    CheckRunner(const Recording& recording, const std::vector<Expectation>& expectations, Part part,
                std::vector<MachineId> machines);

    void judgeUpTo(Tick last, const Progress& progress);
    void judgeMachine(MachineId machine, TickRange ticks);
    void judgeChunk(MachineId machine, const Recording::ChunkPtr& chunk, TickRange ticks);
    void judgeSlices(MachineId machine, const Recording::ChunkPtr& chunk, RowMask rows, bool clockIsRight);
    const Audience& audienceOf(EntityId entity);
    /// Passes a projectile to the user's checks that name it. No other check sees projectiles.
    void inspectShot(const Recording::ChunkPtr& chunk, MachineId machine, const EntityEntry& shot, RowMask rows);
    /// `comparable` has the rows in which the machine may be compared with others.
    void inspect(const EntitySlice& slice, RowMask rows, RowMask comparable);
    std::size_t findingCount() const;
    void noteMissedFrames();

    Evidence m_evidence;
    Part m_part;
    std::vector<MachineId> m_machines;
    Clocks m_clocks{m_evidence, m_machines};
    std::vector<RunningCheck> m_checks;
    std::multimap<std::string, std::size_t> m_listeners;      ///< Indices into m_checks, by event kind.
    std::map<std::string, Audience, std::less<>> m_audiences; ///< By kind; the empty name is for machines.
    std::map<MachineId, Dormancy> m_dormancy;

    std::vector<PostponedEvent> m_postponed;
    ScriptedRun m_scriptedRun;
    std::set<std::string> m_incomplete; ///< The messages of run.incomplete events.
    Tick m_next = 0;
    std::vector<Tick> m_lastTicks; ///< Each machine's last tick at the last advance().
    bool m_hasMissedFrames = false;
    bool m_hasConcluded = false;
};

/// Runs all checks over a finished recording. The verdict does not depend on the number of threads.
Verdict judge(const Recording& recording, const std::vector<Expectation>& expectations = {},
              const Progress& progress = {}, int threads = 1);

} // namespace walkerscope::analysis
