#pragma once

#include "sim/walker/Tuning.h"

namespace walkerscope::sim {

struct BeamTest {
    enum Outcome { Inside, Miss, Behind, OutOfRange, Hit };
    static constexpr std::array outcomeNames{"inside", "miss", "behind", "out-of-range", "hit"};

    Outcome outcome;
    float a;
    float b;
    float c;
    std::optional<float> distance; ///< In lengths of the direction; none for Inside and Miss.
};

/// A beam against the bubble of the walker whose root is at `root`. The direction is taken as it comes.
inline BeamTest testBeam(Vec3 origin, Vec3 direction, float range, const Transform& root, const Tuning& tuning)
{
    const Vec3 o = (root.toLocal(origin) - tuning.shield.centre) / tuning.shield.radii;
    const Vec3 d = root.rotation.inverse() * direction / tuning.shield.radii;
    const float a = d.dot(d);
    const float b = 2 * o.dot(d);
    const float c = o.dot(o) - 1;
    if (c < 0)
        return {BeamTest::Inside, a, b, c};
    const float discriminant = b * b - 4 * a * c;
    if (discriminant < 0)
        return {BeamTest::Miss, a, b, c};
    const float t = (-b - std::sqrt(discriminant)) / (2 * a);
    if (t < 0)
        return {BeamTest::Behind, a, b, c, t};
    return {t > range ? BeamTest::OutOfRange : BeamTest::Hit, a, b, c, t};
}

} // namespace walkerscope::sim
