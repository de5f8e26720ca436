#pragma once

#include "recordings/import/survey/Sampling.h"

namespace walkerscope::logs {

/// What a machine's records have told of one entity, or of the machine itself, and still holds.
class HeldValues {
public:
    /// `watch` is the value of a watch; none for a field, and for one that cannot be read.
    /// `time` is that of the frame, and `loggedTime` the record's own, which is earlier if the record came late.
    void set(const StateValue& logged, std::optional<Value> watch, const Sampling& sampling, std::int64_t time,
             std::int64_t loggedTime);
    /// Whether a record with a later time has given another value.
    bool isNewerThan(const StateValue& logged, std::int64_t loggedTime) const;
    /// Whether a record of this tick has given the value, and otherwise than the one before does.
    bool wouldOverwrite(const StateValue& logged, Tick tick) const;
    bool hasValuesFrom(Tick tick) const;
    /// After the values of a record of state have been set.
    /// `file` may be null, and must outlive it.
    void noteRecord(const LogRecord& record, const std::string* file);
    /// After a lost record.
    void forget() { *this = {}; }

    /// Into an empty state. With `backed` false, no record vouches for anything at this tick.
    void fill(State& state, Tick tick, bool backed) const;
    /// The first later tick at which fill() gives something else without another record; maxTick for none.
    Tick nextChangeAfter(Tick tick) const;
    Values values() const;
    /// Empty if no watch gives it.
    std::string team() const;

private:
    struct Slot {
        const Key* key;
        const LoggingPattern* pattern;
        Value watch{};
        Bits bits = 0;
        std::string text{};
        std::int64_t time = 0;
        std::int64_t loggedTime = 0;
        Tick tick = 0;
        bool isPart = false;
        bool endsLine = false;
        bool mayBeCut = false;
        std::size_t follower = 0; ///< The place of the one that was last set after it.

        Value value() const;
    };

    /// Where the slot of that name is, or would be.
    std::size_t placeOf(std::string_view name) const;
    /// Null if there is none.
    const Slot* find(std::string_view name) const;
    static std::int64_t overdueAt(const Slot& slot);
    bool isSampled() const;
    bool isBacked(const Slot& slot, Tick tick, bool entityIsSampled) const;

    std::vector<Slot> m_slots; ///< By name.
    std::size_t m_lastSet = 0;
    Tick m_lastTick = -1;                ///< In which one was set.
    const Key* m_shortened = nullptr;    ///< The value just set, if its text is the start of the one before it.
    const std::string* m_file = nullptr; ///< Of the last record, like all below.
    std::int64_t m_line = 0;
    std::int64_t m_time = 0;
    const Key* m_firstKey = nullptr;
    std::size_t m_valueCount = 0;
};

} // namespace walkerscope::logs
