#pragma once

#include "protocol/base/Transform.h"
#include "sim/walker/Tuning.h"

namespace walkerscope::sim {

/// The result of intersecting a beam with a shield bubble. a, b and c are the coefficients of the quadratic.
struct BeamTest {
    enum Outcome { Inside, Miss, Behind, OutOfRange, Hit };
    static constexpr std::array outcomeNames{"inside", "miss", "behind", "out-of-range", "hit"};

    Outcome outcome;
    float a;
    float b;
    float c;
    std::optional<float> distance; ///< In multiples of the direction's length; nullopt for Inside and Miss.
};

/// Tests a beam against the bubble of the walker at `root`. It does not normalise the direction.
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
