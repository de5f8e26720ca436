#include "protocol/model/Terrain.h"

namespace walkerscope {

float Terrain::heightAtCorner(std::int64_t column, std::int64_t row) const
{
    if (heights.empty())
        return 0;
    const auto wrapped = [this](std::int64_t index) { return (index % side + side) % side; };
    return heights[wrapped(row) * side + wrapped(column)];
}

float Terrain::heightAt(float x, float z) const
{
    const float cellX = std::floor(x / spacing);
    const float cellZ = std::floor(z / spacing);
    constexpr float farthestCell = 1e9F;
    if (heights.empty() || !(std::abs(cellX) + std::abs(cellZ) < farthestCell))
        return 0;
    const auto column = static_cast<std::int64_t>(cellX);
    const auto row = static_cast<std::int64_t>(cellZ);
    const float u = x / spacing - cellX;
    const float v = z / spacing - cellZ;
    const float start = heightAtCorner(column, row);
    const float across = heightAtCorner(column + 1, row + 1);
    const float between = u > v ? heightAtCorner(column + 1, row) : heightAtCorner(column, row + 1);
    return start + (between - start) * std::fmax(u, v) + (across - between) * std::fmin(u, v);
}

} // namespace walkerscope
