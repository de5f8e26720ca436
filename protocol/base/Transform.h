#pragma once

#include "protocol/base/Geometry.h"

namespace walkerscope {

/// Interpolates linearly; `share` is from 0 to 1.
constexpr Vec3 lerp(Vec3 from, Vec3 to, float share)
{
    return from + (to - from) * share;
}

/// Interpolates rotations the short way round; `share` is from 0 to 1.
inline Quat nlerp(Quat from, Quat to, float share)
{
    const float keep = 1 - share;
    const float take = from.dot(to) < 0 ? -share : share;
    return Quat{from.x * keep + to.x * take, from.y * keep + to.y * take, from.z * keep + to.z * take,
                from.w * keep + to.w * take}
        .normalised();
}

/// A position and rotation relative to a parent frame.
struct Transform {
    Vec3 position;
    Quat rotation;

    constexpr Vec3 operator*(Vec3 local) const { return position + rotation * local; }
    constexpr Transform operator*(const Transform& child) const
    {
        return {*this * child.position, rotation * child.rotation};
    }
    constexpr Vec3 toLocal(Vec3 point) const { return rotation.inverse() * (point - position); }
};

} // namespace walkerscope
