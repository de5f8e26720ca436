#pragma once

#include "recordings/import/Sampling.h"

namespace walkerscope::logs {

/// What a machine's records have told of one entity, or of the machine itself, and still holds.
class HeldValues {
public:
    /// `value` is none for one that cannot be read.
    void set(const StateValue& logged, std::optional<Value> value, const LoggingPattern& pattern, std::int64_t time);
    /// Whether a record of this tick has given the value, and otherwise than the one before does.
    bool wouldOverwrite(const StateValue& logged, Tick tick) const;
    bool hasValuesFrom(Tick tick) const;
    /// After the values of a record of state have been set.
    void noteRecord(const LogRecord& record, const std::string& file);
    /// After a lost record.
    void forget() { *this = {}; }

    /// With `backed` false, no record vouches for anything at this tick.
    State stateAt(Tick tick, bool backed) const;
    /// The first later tick at which stateAt() gives something else without another record; maxTick for none.
    Tick nextChangeAfter(Tick tick) const;
    Values values() const;
    /// Empty if no watch gives it.
    std::string team() const;

private:
    struct Slot {
        const BuiltinField* field;
        Value value;
        Bits bits;
        std::string text;
        const LoggingPattern* pattern;
        std::int64_t time;
        bool mayBeCut = false;
    };

    static std::int64_t overdueAt(const Slot& slot);
    bool isSampled() const;
    bool isBacked(const Slot& slot, Tick tick, bool entityIsSampled) const;

    std::map<std::string, Slot> m_slots;
    std::string m_shortened; ///< The value just set, if its text is the start of the one before it.
    std::string m_file;      ///< Of the last record, like all below.
    std::int64_t m_line = 0;
    std::int64_t m_time = 0;
    std::string m_firstKey;
    std::size_t m_valueCount = 0;
};

} // namespace walkerscope::logs
