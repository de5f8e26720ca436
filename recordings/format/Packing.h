#pragma once

// Packs up to 64 integers as their differences of some order, zigzagged, each in one of three bit widths.

#include "recordings/format/ByteIo.h"

#include <span>

namespace walkerscope {

inline constexpr int highestOrder = 3;

struct OrderChoice {
    int order = 1;
    int bits = 0; ///< The total bits that the differences need; for comparing two choices.
};

/// Returns the order of differences that needs the fewest bits. Requires two or more values.
OrderChoice chooseOrder(std::span<const std::uint64_t> values);
void packDifferences(std::span<const std::uint64_t> values, int order, Bytes& out);

/// Fills `values` with the first of the `count` values that were packed. Throws Damaged.
void unpackDifferences(ByteView packed, int order, int count, std::span<std::uint64_t> values);

} // namespace walkerscope
