#include "sim/physics/Hills.h"

#include "sim/engine/Random.h"

namespace walkerscope::sim {

Terrain makeHills(std::uint64_t seed)
{
    constexpr int side = 128;
    constexpr double turn = 2 * std::numbers::pi;
    Terrain terrain{side, 8, std::vector<float>(std::size_t{side} * side)};
    Random random(seed, "hills");
    // Whole numbers of waves across the grid, so that its edges meet.
    for (const double waves : {2.0, 3.0, 4.0, 5.0, 7.0, 9.0}) {
        const double heading = random.between(0, turn);
        const double alongX = std::round(waves * std::cos(heading));
        const double alongZ = std::round(waves * std::sin(heading));
        const double phase = random.between(0, turn);
        const double amplitude = random.between(6, 9) / waves;
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                const double angle = turn * (alongX * column + alongZ * row) / side + phase;
                terrain.heights[row * side + column] += static_cast<float>(amplitude * std::sin(angle));
            }
        }
    }
    // Steps of 1/64 m compress well, and hide the last digits of the platform's sine.
    const float atOrigin = terrain.heights.front();
    for (float& height : terrain.heights)
        height = std::round((height - atOrigin) * 64) / 64;
    return terrain;
}

} // namespace walkerscope::sim
