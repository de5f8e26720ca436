#pragma once

// The world is left-handed: X right, Y up, Z forward, in metres. Positive yaw turns Z toward X.

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace walkerscope {

constexpr float radians(float angle)
{
    return angle * (std::numbers::pi_v<float> / 180);
}

constexpr float degrees(float angle)
{
    return angle * (180 / std::numbers::pi_v<float>);
}

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    constexpr Vec3 operator+(Vec3 other) const { return {x + other.x, y + other.y, z + other.z}; }
    constexpr Vec3 operator-(Vec3 other) const { return {x - other.x, y - other.y, z - other.z}; }
    constexpr Vec3 operator-() const { return {-x, -y, -z}; }
    constexpr Vec3 operator*(float factor) const { return {x * factor, y * factor, z * factor}; }
    constexpr Vec3 operator*(Vec3 other) const { return {x * other.x, y * other.y, z * other.z}; }
    constexpr Vec3 operator/(float divisor) const { return {x / divisor, y / divisor, z / divisor}; }
    constexpr Vec3 operator/(Vec3 other) const { return {x / other.x, y / other.y, z / other.z}; }
    constexpr Vec3& operator+=(Vec3 other) { return *this = *this + other; }
    bool operator==(const Vec3&) const = default;

    constexpr float dot(Vec3 other) const { return x * other.x + y * other.y + z * other.z; }
    constexpr Vec3 cross(Vec3 o) const { return {y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x}; }
    constexpr Vec3 horizontal() const { return {x, 0, z}; }
    float length() const { return std::sqrt(dot(*this)); }
    bool isFinite() const { return std::isfinite(x) && std::isfinite(y) && std::isfinite(z); }

    /// Returns the unit vector, or `fallback` for length 0. NaN stays NaN.
    Vec3 normalised(Vec3 fallback = {0, 0, 1}) const
    {
        const float size = length();
        return size == 0 ? fallback : *this / size;
    }
};

inline constexpr Vec3 axisX{1, 0, 0};
inline constexpr Vec3 axisY{0, 1, 0};
inline constexpr Vec3 axisZ{0, 0, 1};

constexpr Vec3 lerp(Vec3 from, Vec3 to, float share)
{
    return from + (to - from) * share;
}

struct Quat {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    static Quat about(Vec3 unitAxis, float angleDegrees)
    {
        const float half = radians(angleDegrees) / 2;
        const Vec3 part = unitAxis * std::sin(half);
        return {part.x, part.y, part.z, std::cos(half)};
    }

    /// Returns the shortest rotation from one unit vector to another.
    static Quat between(Vec3 from, Vec3 to)
    {
        if (from.dot(to) < -0.99999F)
            return about(from.cross(std::abs(from.y) < 0.9F ? axisY : axisX).normalised(), 180);
        const Vec3 axis = from.cross(to);
        return Quat{axis.x, axis.y, axis.z, 1 + from.dot(to)}.normalised();
    }

    constexpr Quat operator*(Quat o) const
    {
        return {w * o.x + x * o.w + y * o.z - z * o.y, w * o.y + y * o.w + z * o.x - x * o.z,
                w * o.z + z * o.w + x * o.y - y * o.x, w * o.w - x * o.x - y * o.y - z * o.z};
    }
    constexpr Vec3 operator*(Vec3 vector) const
    {
        const Vec3 axis{x, y, z};
        const Vec3 twice = axis.cross(vector) * 2;
        return vector + twice * w + axis.cross(twice);
    }
    bool operator==(const Quat&) const = default;

    constexpr Quat inverse() const { return {-x, -y, -z, w}; }
    constexpr float dot(Quat o) const { return x * o.x + y * o.y + z * o.z + w * o.w; }
    Quat normalised() const
    {
        const float size = std::sqrt(dot(*this));
        return {x / size, y / size, z / size, w / size};
    }
    float yaw() const
    {
        const Vec3 forward = *this * axisZ;
        return degrees(std::atan2(forward.x, forward.z));
    }
};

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

enum class Primitive : std::uint16_t { Box, Cylinder, Sphere, Cone };
inline constexpr std::array primitiveNames{"box", "cylinder", "sphere", "cone"};

} // namespace walkerscope
