#pragma once

// Guesses for the unknown results that stop a scenario's calls. Each is an ordinary [[answer]], so it is the same on
// every machine for the whole run, and a case that has it runs again as it did.

#include "sim/scripted/machine/StoppedCalls.h"
#include "sim/scripted/scenario/ScriptedScenario.h"

namespace walkerscope::sim::scripted {

struct DrawnAnswer {
    std::string call;
    /// Values of its type, with those that the stopped statement compares it with. A call without a result has none:
    /// its answer leaves the list that it would fill as it is.
    toml::array choices{};
    std::size_t chosen = 0;

    /// An [[answer]] with `returns` and `one_of`, so that a hunt tries the other choices too.
    toml::table table() const;
};

/// An answer for the unknown that has stopped a call; nullopt if none can be drawn. Where the statement shows which
/// choice lets the method go on, that one is chosen.
std::optional<DrawnAnswer> drawAnswer(enforce::Types& types, const StoppedCalls::Stop& stop, std::uint64_t seed);

/// Whether an answer can give the object on which a stopped call was to be made. It cannot where the same call also
/// gives other objects.
bool canAnswerWithObject(enforce::Types& types, const StoppedCalls::Stop& stop);

/// Runs the scenario, draws an answer for each unknown that has stopped a call, and repeats that until no answer would
/// help any further. The result depends only on the scenario and the seed.
std::vector<DrawnAnswer> drawAnswers(ScriptedScenario scenario, std::uint64_t seed);

} // namespace walkerscope::sim::scripted
