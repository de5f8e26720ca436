#pragma once

#include "sim/enforce/names/Types.h"
#include "sim/enforce/run/Object.h"

namespace walkerscope::sim::scripted {

/// A hash of a value's content, which is the same on every machine where the content is.
struct Digest {
    std::optional<std::uint64_t> value; ///< Nullopt if any part of the value is unknown.
    enforce::Site changedBy{};          ///< The last change to anything within it.
};

/// Entities and components count by their names, maps and sets in any order, and of a class with a codec only the
/// members that it extracts. Unless `watcher` is noWatcher, it watches all those objects from now on.
Digest digestOf(enforce::Types& types, const enforce::ScriptValue& value,
                enforce::WatcherId watcher = enforce::noWatcher);

} // namespace walkerscope::sim::scripted
