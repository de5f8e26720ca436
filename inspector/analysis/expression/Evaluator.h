#pragma once

#include "inspector/analysis/expression/ColumnSource.h"
#include "recordings/store/Progress.h"

namespace walkerscope::analysis {

/// What the history functions (held, since, count, last) have computed so far. It holds plain values, so it can be
/// passed to another thread's evaluator.
struct Memory {
    struct Run {
        Tick first = 0;
        std::int64_t value = 0; ///< A flag, or -1 if it is unknown; for events, their count so far.
    };
    struct History {
        Tick next = 0; ///< The first tick that has not been read.
        std::vector<Run> runs;
        std::vector<std::vector<Value>> values; ///< For last(), each run's values: 0, 1, or 3 for a vector.
    };

    std::map<std::pair<Subject, std::string>, History> histories; ///< By subject and expression text.

    /// Forgets everything from the tick on. In a growing recording, slower machines may still add data for those ticks.
    void forgetFrom(Tick tick);
    /// Takes over each of the other memory's histories that reaches further than this one's.
    void learn(Memory other);
};

/// Evaluates expressions over columns, reading only the fields that they name.
class Evaluator {
public:
    explicit Evaluator(const Recording& recording) : m_recording(recording), m_source(recording) {}

    const Recording& recording() const { return m_recording; }
    ColumnSource& source() { return m_source; }
    Memory& memory() { return m_memory; }
    /// Sets the clock test. A machine that fails it in some ticks is not compared with other machines in those ticks.
    void setClockTest(std::function<bool(MachineId, TickRange)> isRight) { m_clockIsRight = std::move(isRight); }
    /// Sets the receiver of progress on long history scans, which can cancel them.
    void setProgress(Progress progress) { m_progress = std::move(progress); }

    /// Returns whether the expression has a value for this entity or, with noEntity, for the machine alone.
    bool isFor(const Expression& expression, EntityId entity);
    /// Evaluates the expression at the ticks. A row is unknown if the machine lacks the entity then, unless an event
    /// that the expression tests for happens in that tick.
    Batch evaluate(const Expression& expression, Subject subject, Ticks ticks);
    /// Evaluates the expression at one tick. The result is in row 0.
    Batch evaluate(const Expression& expression, Subject subject, Tick tick)
    {
        return evaluate(expression, subject, Ticks(&tick, 1));
    }
    /// Evaluates the expression on the values in one of the machine's `log.overwritten` events. The result is in row 0.
    Batch evaluateOverwritten(const Expression& expression, MachineId machine, const Event& overwritten);
    /// Returns the rows of the chunk in which a condition was true, or false, for the values in `log.overwritten`
    /// events.
    Truth truthOfOverwritten(const Expression& condition, Subject subject, const Node& chunk);

    /// Returns the column that a field or an event reads for that entity; null if the recording has none.
    const FieldInfo* columnOf(const Expression& leaf, EntityId entity);

private:
    bool usesEntity(const Expression& expression, EntityId entity);
    Batch valuesOf(const Expression& expression, Subject subject, Ticks ticks);
    Batch field(const Expression& leaf, Subject subject, Ticks ticks);
    /// Adds the rows in which a watch has a value of another type than its main field's.
    void addOtherTypes(Batch& batch, const Expression& leaf, Subject holder, const FieldInfo& main, Ticks ticks);
    Batch logic(const Expression& expression, Subject subject, Ticks ticks);
    Batch operation(const Expression& expression, Subject subject, Ticks ticks);
    Batch onMachine(const Expression& part, Subject subject, MachineId other, Ticks ticks);
    Batch onOwner(const Expression& part, Subject subject, Ticks ticks);
    Batch sinceLastFrame(const Expression& expression, Subject subject, Ticks ticks);
    Batch ago(const Expression& expression, Subject subject, Ticks ticks);
    Batch event(const Expression& expression, Subject subject, Ticks ticks);
    // These functions are defined in History.cpp.
    Batch duration(const Expression& expression, Subject subject, Ticks ticks);
    Batch pastEvents(const Expression& expression, Subject subject, Ticks ticks);
    const Memory::History& historyOfTruth(const Expression& condition, Subject subject, Tick upTo);
    const Memory::History& historyOfEvents(const Expression& expression, Subject subject, Tick upTo);
    Tick ticksIn(const Expression& seconds) const;

    const Recording& m_recording;
    ColumnSource m_source;
    Memory m_memory;
    Progress m_progress;
    std::function<bool(MachineId, TickRange)> m_clockIsRight;
    const Event* m_overwritten = nullptr;
    /// Caches whether an entity has its own watch with the name of a machine's watch, and the recording's last tick
    /// when that was looked up.
    std::map<std::pair<EntityId, FieldId>, std::pair<bool, Tick>> m_ownWatches;
};

} // namespace walkerscope::analysis
