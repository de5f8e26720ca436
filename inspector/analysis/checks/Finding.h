#pragma once

#include "inspector/analysis/evidence/ScriptedRun.h"
#include "protocol/model/Frame.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace walkerscope::analysis {

enum class Severity {
    Note, ///< Worth knowing, and no fault of the game's: it changes no exit status, hunt or proof.
    Warning,
    Error,
};

inline const char* nameOf(Severity severity)
{
    return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "note";
}

struct Finding {
    std::string check;
    Severity severity = Severity::Error;
    Tick tick = 0;
    std::string machine;
    std::string entity; ///< Empty for a finding about the machine itself.
    EventId event;      ///< Where the chain of causes ends, if an event tells of it.
    std::string message;
    std::vector<std::string> fields; ///< Those that are worth a plot.
    std::uint64_t count = 1;         ///< How often it happened, where repeats are one finding.
    std::string entityKind{};        ///< Empty for the default kind.
    std::string subject{};           ///< In a run of scripts: the member, method or class that it is about.

    bool operator==(const Finding&) const = default;
};

struct NotRun {
    std::string check;
    std::vector<std::string> missing;
    bool byMistake = false;  ///< What it lacks is a name that the user gave.
    bool lacksTicks = false; ///< It is the user's own, and is about ticks that the run does not have.

    bool operator==(const NotRun&) const = default;
};

/// Ticks in which a machine's clock cannot be right, so that it is compared with no other machine.
struct WrongClock {
    std::string machine;
    TickRange ticks;
    std::int64_t offset = 0; ///< Milliseconds that would set it right.

    bool operator==(const WrongClock&) const = default;
};

/// Something that should have been judged, and was not. It keeps a run without findings from passing.
struct BlindSpot {
    std::string check; ///< Empty if it concerns all.
    std::string message;

    bool operator==(const BlindSpot&) const = default;
};

struct Verdict {
    std::vector<Finding> findings; ///< By tick.
    std::vector<NotRun> notRun;    ///< They lack an input.
    /// For each check, how often it had its occasion and could tell right from wrong.
    std::map<std::string, std::uint64_t> judged;
    /// For the checks that judge field by field, the fields that they had an occasion for.
    std::map<std::string, std::set<std::string>> judgedFields;
    std::vector<WrongClock> wrongClocks;
    std::vector<std::string> warnings;    ///< About what the user asked for, such as a name that the recording lacks.
    bool lacksReplicated = false;         ///< One of them is about a name that the user has called replicated.
    std::vector<Finding> notes{};         ///< By tick.
    std::optional<ScriptedRun> scripts{}; ///< None unless it is of a simulated run of scripts.
    std::vector<BlindSpot> blindSpots{};  ///< Each is among the warnings too.

    bool operator==(const Verdict&) const = default;
};

} // namespace walkerscope::analysis
