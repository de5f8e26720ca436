#pragma once

#include "protocol/Frame.h"

#include <string>
#include <vector>

namespace walkerscope::analysis {

enum class Severity { Warning, Error };

inline const char* nameOf(Severity severity)
{
    return severity == Severity::Error ? "error" : "warning";
}

struct Finding {
    std::string check;
    Severity severity = Severity::Error;
    Tick tick = 0;
    std::string machine;
    std::string walker; ///< Empty for a finding about the machine itself.
    EventId event;      ///< Where the chain of causes ends, if an event tells of it.
    std::string message;
    std::vector<std::string> fields; ///< Those that are worth a plot.

    bool operator==(const Finding&) const = default;
};

struct NotRun {
    std::string check;
    std::vector<std::string> missing;

    bool operator==(const NotRun&) const = default;
};

struct Verdict {
    std::vector<Finding> findings; ///< By tick.
    std::vector<NotRun> notRun;
};

} // namespace walkerscope::analysis
