#pragma once

#include "protocol/base/Geometry.h"

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

namespace walkerscope {

/// A grid of heights, row by row along Z. Without heights it is flat at 0.
/// Each cell is two triangles, split along the diagonal from its corner of least X and Z.
struct Terrain {
    /// Marks a height that is unknown.
    static constexpr float missing = std::numeric_limits<float>::lowest();

    int side = 0;      ///< Heights per row. Without an origin, the grid is square and repeats endlessly.
    float spacing = 8; ///< Metres between two heights.
    std::vector<float> heights;
    std::optional<Vec3> origin{}; ///< Position of the first height, at y = 0. Required if any height is missing.

    /// Returns the height at a grid point, or `missing` outside a terrain that has an origin.
    float heightAtCorner(std::int64_t column, std::int64_t row) const;
    /// Returns the interpolated height, or nullopt where it is unknown.
    std::optional<float> knownHeightAt(float x, float z) const;
    /// Returns the interpolated height, or 0 where it is unknown.
    float heightAt(float x, float z) const { return knownHeightAt(x, z).value_or(0); }
    bool operator==(const Terrain&) const = default;
};

} // namespace walkerscope
