#pragma once

// A chunk's projectiles and beams as a block: the nth of each frame's lists make one set of columns.

#include "protocol/model/Frame.h"
#include "recordings/format/Block.h"

namespace walkerscope {

void encodeShots(std::span<const Frame* const> frames, Bytes& out);

/// Fills in the frames, which are those of a chunk of `rows` from the row `first` on. Throws Damaged.
void decodeShots(ByteView block, int rows, int first, std::span<Frame> frames);

} // namespace walkerscope
