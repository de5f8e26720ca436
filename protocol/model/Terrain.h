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
    static constexpr float missing = std::numeric_limits<float>::lowest();

    int side = 0; ///< The heights in a row. Unless it has an origin, it is square and repeats without end.
    float spacing = 8;
    std::vector<float> heights;
    std::optional<Vec3> origin{}; ///< Where its first height lies, at y = 0. Only then may heights be missing.

    /// Beyond the edge of one that has an origin, `missing`.
    float heightAtCorner(std::int64_t column, std::int64_t row) const;
    /// None where it is not known.
    std::optional<float> knownHeightAt(float x, float z) const;
    float heightAt(float x, float z) const { return knownHeightAt(x, z).value_or(0); }
    bool operator==(const Terrain&) const = default;
};

} // namespace walkerscope
