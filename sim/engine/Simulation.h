#pragma once

#include "protocol/model/Frame.h"
#include "protocol/model/Header.h"

#include <span>

namespace walkerscope::sim {

/// Something that a run takes the engine to do, though that is not known.
struct Assumption {
    std::string text;
    std::string otherwise; ///< KEY=VALUE, as for --set.
};

/// A server and its clients, played by a scenario from tick 0. The same build, scenario and inputs give bit-identical
/// frames. It has no clock, threads or globals.
class Simulation {
public:
    virtual ~Simulation() = default;

    /// Without run id, start time and build, which are the caller's to add.
    virtual Header header() const = 0;
    virtual Tick tick() const = 0;
    virtual bool finished() const = 0;
    /// The present tick's frames: the server's, then the clients' in the order they joined.
    virtual std::span<const Frame> frames() const = 0;

    /// Why it has finished before its scenario's end; empty if it has not.
    virtual std::string stopReason() const { return {}; }
    /// Those that it has made so far.
    virtual std::vector<Assumption> assumptions() const { return {}; }
    /// The statements of the user's scripts that have run so far.
    virtual std::vector<ScriptNotes::Statement> ranStatements() const { return {}; }

    virtual void step() = 0;
    /// Adds an action, given by its scenario keys, to the next tick. Throws Error.
    virtual void inject(const Values& keys) = 0;
};

} // namespace walkerscope::sim
