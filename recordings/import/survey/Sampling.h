#pragma once

#include "protocol/codec/log/LogRecord.h"

#include <unordered_map>

namespace walkerscope::logs {

/// How a game logs one value. What it logs on each change is known between its records. What it samples is known only
/// at each sample, though the last one is still shown.
struct LoggingPattern {
    bool repeats = false;    ///< It has been logged again unchanged, so it is sampled.
    std::int64_t period = 0; ///< Milliseconds, if it has come at steady intervals, as a sample would.
    std::int64_t longestInterval = 0;
};

/// One machine's patterns.
class Sampling {
public:
    /// It stays where it is, and follows what is learnt later.
    const LoggingPattern& patternOf(const std::string& name) const;

private:
    friend class SamplingLearner;

    /// Null past the limit.
    LoggingPattern* entryOf(const std::string& name);

    std::unordered_map<std::string, LoggingPattern> m_patterns;
};

/// Learns them from the machine's records in one log.
class SamplingLearner {
public:
    void learn(const LogRecord& record);
    void tell(Sampling& sampling) const;

private:
    struct Logged {
        std::size_t key;
        LoggingPattern* pattern;
        std::string text;
        std::int64_t time = 0;
        std::int64_t interval = 0;

        void follow(const std::string& newText, std::int64_t now);
    };

    Sampling m_learnt;
    std::unordered_map<std::string, std::vector<Logged>> m_last; ///< By entity, then by the number of the key.
    std::int64_t m_time = 0;                                     ///< Of the last record, like the next.
    std::optional<std::int64_t> m_sequence;
};

} // namespace walkerscope::logs
