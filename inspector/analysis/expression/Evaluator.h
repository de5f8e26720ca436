#pragma once

#include "inspector/analysis/expression/ColumnSource.h"
#include "recordings/store/Progress.h"

namespace walkerscope::analysis {

/// What the parts that look back have learned so far. It is plain values, so it can pass to another thread's evaluator.
struct Memory {
    struct Run {
        Tick first = 0;
        std::int64_t value = 0; ///< A flag, or -1 for an unknown one; for events, how many there have been.
    };
    struct History {
        Tick next = 0; ///< The first tick that has not been looked at.
        std::vector<Run> runs;
        std::vector<std::vector<Value>> values; ///< Of last(), for each run: none, one, or a vector's three.
    };

    std::map<std::pair<Subject, std::string>, History> histories; ///< By the part's text.

    /// For a growing recording, whose slower machines may still tell of those ticks.
    void forgetFrom(Tick tick);
    /// Takes those of the other's histories that go further.
    void learn(Memory other);
};

/// Works out the parts of expressions over columns, and reads only the fields that they name.
class Evaluator {
public:
    explicit Evaluator(const Recording& recording) : m_recording(recording), m_source(recording) {}

    const Recording& recording() const { return m_recording; }
    ColumnSource& source() { return m_source; }
    Memory& memory() { return m_memory; }
    /// Machines that fail the test in some ticks are compared with no other there.
    void setClockTest(std::function<bool(MachineId, TickRange)> isRight) { m_clockIsRight = std::move(isRight); }
    /// It is told of long looks back, and so can cancel them.
    void setProgress(Progress progress) { m_progress = std::move(progress); }

    /// Whether it has a value for each entity such as this, or with noEntity one for the machine alone.
    bool isFor(const Expression& expression, EntityId entity);
    /// Unknown where the machine lacks the entity, unless that is the tick of an event that it asks for.
    Batch evaluate(const Expression& expression, Subject subject, Ticks ticks);
    /// In row 0.
    Batch evaluate(const Expression& expression, Subject subject, Tick tick)
    {
        return evaluate(expression, subject, Ticks(&tick, 1));
    }
    /// In row 0, for the values that a `log.overwritten` event of that machine has kept.
    Batch evaluateOverwritten(const Expression& expression, MachineId machine, const Event& overwritten);
    /// The rows of the chunk in which a condition held, or failed, for such values.
    Truth truthOfOverwritten(const Expression& condition, Subject subject, const Node& chunk);

    /// The column that a field or an event reads for that entity; null if the recording has none.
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
    // In History.cpp.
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
    /// Whether an entity has a watch of its own, where the machine has one of that name, as of which last tick.
    std::map<std::pair<EntityId, FieldId>, std::pair<bool, Tick>> m_ownWatches;
};

} // namespace walkerscope::analysis
