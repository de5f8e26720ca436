#pragma once

#include "protocol/codec/log/Pairs.h"
#include "protocol/model/DebugShape.h"

namespace walkerscope::logs {

/// Whether the key belongs to the shape in a record that has `draw`.
bool isShapeKey(std::string_view key);

/// From the pairs of such keys. Its entity is a stand-in, which only tells whether the record has one. Throws Error.
DebugShape readShape(const std::vector<Pair>& pairs, bool hasEntity);

/// Throws Error unless it has the four parts of a quaternion.
void requireQuaternion(const Literal& rotation);

} // namespace walkerscope::logs
