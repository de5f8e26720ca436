#pragma once

#include "sim/enforce/run/Types.h"

namespace walkerscope::sim::scripted {

/// What a value holds, in a number that is the same on every machine where it holds the same.
struct Digest {
    std::optional<std::uint64_t> value; ///< None if any of it is unknown.
    enforce::Site changedBy{};          ///< The last change to anything within it.
};

/// Entities and components count by their names, maps and sets in any order, and of a class with a codec only the
/// members that it extracts. From now on, all that it went through is watched.
Digest digestOf(enforce::Types& types, const enforce::ScriptValue& value);

} // namespace walkerscope::sim::scripted
