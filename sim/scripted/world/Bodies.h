#pragma once

// What a kind of entity may bring to a run of scripts: a body that moves.

#include "protocol/model/Frame.h"
#include "protocol/model/Header.h"
#include "sim/physics/Motion.h"

#include <any>
#include <functional>

namespace walkerscope::sim::scripted {

/// One machine's body of one entity. Only the owner moves it; the others follow its samples.
class Body {
public:
    virtual ~Body() = default;

    virtual void setOwner(bool owner) = 0;
    virtual void drive(float throttle, float steer) = 0;
    virtual Motion motion() const = 0;
    virtual void setVelocity(Vec3 velocity) = 0;
    virtual std::any sample() const = 0;
    virtual void receive(const std::any& sample) = 0;
    /// `state` already has what the scripts show, and keeps that.
    virtual void record(State& state) = 0;
};

/// One machine's bodies. It must outlive them.
class Bodies {
public:
    virtual ~Bodies() = default;

    /// Makes a body where `sample` has it, or without a sample at `start`, whose Y is the height above the terrain.
    virtual std::unique_ptr<Body> make(EntityId entity, const Transform& start, const std::any& sample) = 0;
    /// Gives the events of the tick, without ids.
    virtual std::vector<Event> step(Tick now) = 0;
};

} // namespace walkerscope::sim::scripted
