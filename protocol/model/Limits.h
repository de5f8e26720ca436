#pragma once

// What one message or frame may hold. All of it is far above real use, and bounds what bad input can cost.

#include "protocol/base/Error.h"
#include "protocol/model/Frame.h"

namespace walkerscope {

namespace limits {
inline constexpr std::size_t messageBytes = std::size_t{64} << 20;
inline constexpr std::size_t decodedBytes = std::size_t{64} << 20; ///< The footprint of a message's or chunk's frames.
inline constexpr std::size_t walkersInFrame = 4096;
inline constexpr std::size_t othersInFrame = 16384; ///< Entities of all other kinds, which so cannot crowd them out.
inline constexpr std::size_t entitiesInFrame = walkersInFrame + othersInFrame;
inline constexpr std::size_t listLength = 65536; ///< Events, shots, depots, modules and the like.
inline constexpr std::size_t namedValues = 1024; ///< Watches of one entity, or values of one event.
inline constexpr std::size_t shownShapeBytes = std::size_t{32} << 20; ///< Of one machine at once: over 100,000 shapes.
inline constexpr std::size_t terrainSide = 2049;
inline constexpr std::size_t declarations = 1024; ///< Of each sort, and the names of one field.
} // namespace limits

/// A frame that cannot be taken. Whatever refused it is as it was, and takes the next.
class BadFrame : public Error {
public:
    using Error::Error;
};

/// About how many bytes of memory it takes.
std::size_t footprint(const Values& values);
std::size_t footprint(const Entity& entity);
std::size_t footprint(const Event& event);
std::size_t footprint(const DebugShape& shape);
std::size_t footprint(const Frame& frame);

/// Throws BadFrame. `what` is a plural.
void checkLength(std::size_t length, std::size_t limit, const char* what);
/// Returns its footprint. Throws BadFrame if it breaks a limit, or lacks a machine, a valid tick or an entity's id.
std::size_t checkFrame(const Frame& frame);

} // namespace walkerscope
