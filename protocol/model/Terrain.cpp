#include "protocol/model/Terrain.h"

#include <algorithm>

namespace walkerscope {

float Terrain::heightAtCorner(std::int64_t column, std::int64_t row) const
{
    if (heights.empty())
        return 0;
    if (origin) {
        const bool inside = column >= 0 && column < side && row >= 0 && row < std::ssize(heights) / side;
        return inside ? heights[row * side + column] : missing;
    }
    const auto wrapped = [this](std::int64_t index) { return (index % side + side) % side; };
    return heights[wrapped(row) * side + wrapped(column)];
}

std::optional<float> Terrain::knownHeightAt(float x, float z) const
{
    if (origin) {
        x -= origin->x;
        z -= origin->z;
    }
    const float cellX = std::floor(x / spacing);
    const float cellZ = std::floor(z / spacing);
    constexpr float farthestCell = 1e9F;
    if (heights.empty() || !(std::abs(cellX) + std::abs(cellZ) < farthestCell))
        return origin ? std::nullopt : std::optional(0.0F);
    const auto column = static_cast<std::int64_t>(cellX);
    const auto row = static_cast<std::int64_t>(cellZ);
    const float u = x / spacing - cellX;
    const float v = z / spacing - cellZ;
    const float start = heightAtCorner(column, row);
    const float across = heightAtCorner(column + 1, row + 1);
    const float between = u > v ? heightAtCorner(column + 1, row) : heightAtCorner(column, row + 1);
    if (std::min({start, across, between}) == missing)
        return std::nullopt;
    return start + (between - start) * std::fmax(u, v) + (across - between) * std::fmin(u, v);
}

} // namespace walkerscope
