#pragma once

// The interface through which a kind of entity gives a scripted run its moving bodies.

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
    /// Adds the body's fields to `state`, except those that the scripts have already set.
    virtual void record(State& state) = 0;
};

/// The world of one machine's bodies. It must outlive them.
class Bodies {
public:
    virtual ~Bodies() = default;

    /// Makes a body where `sample` has it, or without a sample at `start`, whose Y is the height above the terrain.
    virtual std::unique_ptr<Body> make(EntityId entity, const Transform& start, const std::any& sample) = 0;
    /// Returns the tick's events, which have no ids yet.
    virtual std::vector<Event> step(Tick now) = 0;
};

} // namespace walkerscope::sim::scripted
