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

/// Learns one machine's patterns from its records.
class Sampling {
public:
    void learn(const LogRecord& record, std::size_t log);
    /// It stays where it is, and follows what is learnt later.
    const LoggingPattern& patternOf(const std::string& name) const;

private:
    struct Logged {
        std::string text;
        std::int64_t time = 0;
        std::int64_t interval = 0;
    };

    std::unordered_map<std::string, LoggingPattern> m_patterns;
    std::unordered_map<std::string, std::unordered_map<std::string, Logged>> m_last; ///< By entity, then by name.
    std::size_t m_log = 0; ///< Of the last record, like the next two.
    std::int64_t m_time = 0;
    std::optional<std::int64_t> m_sequence;
};

} // namespace walkerscope::logs
