#pragma once

#include "protocol/model/Geometry.h"

#include <cstdint>
#include <vector>

namespace walkerscope {

/// A square grid of heights that repeats without end. Without heights it is flat at 0.
/// Each cell is two triangles, split along the diagonal from its corner of least X and Z.
struct Terrain {
    int side = 0;
    float spacing = 8;
    std::vector<float> heights;

    float heightAtCorner(std::int64_t column, std::int64_t row) const;
    float heightAt(float x, float z) const;
    bool operator==(const Terrain&) const = default;
};

} // namespace walkerscope
