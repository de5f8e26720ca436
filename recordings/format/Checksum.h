#pragma once

#include "protocol/codec/Codec.h"

namespace walkerscope {

/// Returns the 64-bit XXH3 hash, without a seed. It is alone in its source file so that the fuzzers can link another.
std::uint64_t checksum(ByteView bytes);

} // namespace walkerscope
