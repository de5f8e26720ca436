#pragma once

#include "protocol/model/Frame.h"
#include "protocol/model/Header.h"

#include <span>

namespace walkerscope::sim {

/// An unverified assumption about the engine that a run relies on.
struct Assumption {
    std::string text;
    std::string otherwise; ///< The setting that selects the alternative: KEY=VALUE, as for --set.
};

/// A server and its clients, driven by a scenario from tick 0. The same build, scenario and inputs give bit-identical
/// frames. It has no clock, threads or globals.
class Simulation {
public:
    virtual ~Simulation() = default;

    /// Returns the run's header. The caller adds the run id, start time and build.
    virtual Header header() const = 0;
    virtual Tick tick() const = 0;
    virtual bool finished() const = 0;
    /// Returns the current tick's frames: the server's, then the clients' in the order they joined.
    virtual std::span<const Frame> frames() const = 0;

    /// Returns why the run stopped before the scenario's end, or an empty string if it has not.
    virtual std::string stopReason() const { return {}; }
    /// Returns the assumptions made so far.
    virtual std::vector<Assumption> assumptions() const { return {}; }
    /// Returns the statements of the user's scripts that have run so far.
    virtual std::vector<ScriptNotes::Statement> ranStatements() const { return {}; }

    virtual void step() = 0;
    /// Adds an action, given by its scenario keys, to the next tick. Throws Error.
    virtual void inject(const Values& keys) = 0;
};

} // namespace walkerscope::sim
