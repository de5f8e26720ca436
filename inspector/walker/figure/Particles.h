#pragma once

#include "inspector/model/scene/Scene.h"

namespace walkerscope::ui {

/// Returns a repeatable pseudo-random number from 0 to 1.
inline float noise(std::int64_t a, std::int64_t b)
{
    auto bits = static_cast<std::uint64_t>(a) * 0x9E3779B97F4A7C15 + static_cast<std::uint64_t>(b) * 0xC2B2AE3D27D4EB4F;
    bits = (bits ^ bits >> 31) * 0xD6E8FEB86659FD93;
    return static_cast<float>(bits >> 40) / (1 << 24);
}

/// Returns a repeatable pseudo-random point in the cube from -1 to 1.
inline Vec3 scatter(std::int64_t a, std::int64_t b)
{
    return Vec3{noise(a, 3 * b), noise(a, 3 * b + 1), noise(a, 3 * b + 2)} * 2 - Vec3{1, 1, 1};
}

inline void addPuff(Scene& scene, Vec3 centre, float size, const QColor& colour, float alpha)
{
    scene.add({Primitive::Sphere,
               {centre},
               Vec3{1, 1, 1} * size,
               withAlpha(colour, std::clamp(alpha, 0.0F, 1.0F)),
               Shape::Puff});
}

/// Returns the colour of fire, from soot at a `heat` of 0, through red, orange and yellow, to white at 1.
inline QColor fireColour(float heat)
{
    constexpr std::array<QRgb, 6> steps{0x34343A, 0xB5280F, 0xF25C12, 0xFF9D1F, 0xFFDD55, 0xFFFBE6};
    const float along = std::clamp(heat, 0.0F, 0.999F) * (steps.size() - 1);
    const auto step = static_cast<std::size_t>(along);
    return mixed(steps[step], steps[step + 1], along - static_cast<float>(step));
}

} // namespace walkerscope::ui
