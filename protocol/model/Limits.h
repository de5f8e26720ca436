#pragma once

// Size limits for one message or frame. They are far above real use, and bound the cost of bad input.

#include "protocol/base/Error.h"
#include "protocol/model/Frame.h"

namespace walkerscope {

namespace limits {
inline constexpr std::size_t messageBytes = std::size_t{64} << 20;
inline constexpr std::size_t decodedBytes = std::size_t{64} << 20; ///< The footprint of a message's or chunk's frames.
inline constexpr std::size_t walkersInFrame = 4096;
/// Non-walker entities, counted apart so they cannot displace walkers.
inline constexpr std::size_t othersInFrame = 16384;
inline constexpr std::size_t entitiesInFrame = walkersInFrame + othersInFrame;
inline constexpr std::size_t listLength = 65536; ///< Events, shots, depots, modules and the like.
inline constexpr std::size_t namedValues = 1024; ///< Watches of one entity, or values of one event.
inline constexpr std::size_t shownShapeBytes = std::size_t{32} << 20; ///< Per machine at once: over 100,000 shapes.
inline constexpr std::size_t terrainSide = 2049;
inline constexpr std::size_t declarations = 1024; ///< Per type of declaration; also value names per field.
} // namespace limits

/// Thrown for an invalid frame. The object that rejected it is unchanged, and can accept the next frame.
class BadFrame : public Error {
public:
    using Error::Error;
};

/// Each overload returns the approximate memory use in bytes.
std::size_t footprint(const Values& values);
std::size_t footprint(const Entity& entity);
std::size_t footprint(const Event& event);
std::size_t footprint(const DebugShape& shape);
std::size_t footprint(const Frame& frame);

/// Throws BadFrame if `length` is over `limit`. `what` is a plural noun for the message.
void checkLength(std::size_t length, std::size_t limit, const char* what);
/// Validates a frame and returns its footprint. Throws BadFrame if it exceeds a limit, or lacks a machine name, a valid
/// tick or an entity id.
std::size_t checkFrame(const Frame& frame);

} // namespace walkerscope
