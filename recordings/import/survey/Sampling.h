#pragma once

#include "protocol/codec/log/LogRecord.h"
#include "recordings/import/clocks/Marks.h"
#include "recordings/import/survey/Hashes.h"

#include <unordered_map>

namespace walkerscope::logs {

/// How a game logs one value. A value that is logged on each change is known between its records. A sampled value is
/// known only at each sample, though the last sample is still shown.
struct LoggingPattern {
    bool repeats = false;    ///< The value has been logged again unchanged, so it is sampled.
    std::int64_t period = 0; ///< The interval in milliseconds, if the value is logged at a steady rate.
    std::int64_t longestInterval = 0;
};

/// One machine's patterns.
class Sampling {
public:
    /// Returns a value's pattern. The reference stays valid, and reflects what is learnt later.
    const LoggingPattern& patternOf(const std::string& name) const;

private:
    friend class SamplingLearner;

    /// Finds or creates a value's pattern. Returns null past the limit.
    LoggingPattern* entryOf(const std::string& name);

    std::unordered_map<std::string, LoggingPattern> m_patterns;
};

/// Learns the logging patterns from one machine's records in one log.
class SamplingLearner {
public:
    /// It also tells `marks` what the record changes, since it alone keeps the values before.
    void learn(const LogRecord& record, MarkMaker& marks);
    void mergeInto(Sampling& sampling) const;

private:
    struct Logged {
        std::size_t key;
        LoggingPattern* pattern;
        std::uint64_t textHash;
        std::int64_t time = 0;
        std::int64_t interval = 0;

        /// Returns whether the value has changed.
        bool follow(std::string_view newText, std::int64_t now);
    };

    struct LoggedEntity {
        std::vector<Logged> values; ///< By the number of the key.
        LoggedPlace place;
    };

    Sampling m_learnt;
    ByName<LoggedEntity> m_last;
    std::int64_t m_time = 0; ///< The time of the last record.
    /// The seq of the last record.
    std::optional<std::int64_t> m_sequence;
};

} // namespace walkerscope::logs
