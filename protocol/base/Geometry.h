#pragma once

// The world is left-handed: X right, Y up, Z forward, in metres. Positive yaw turns Z toward X.

#include <cmath>
#include <numbers>

namespace walkerscope {

/// Converts degrees to radians.
constexpr float radians(float angle)
{
    return angle * (std::numbers::pi_v<float> / 180);
}

/// Converts radians to degrees.
constexpr float degrees(float angle)
{
    return angle * (180 / std::numbers::pi_v<float>);
}

/// A position or direction. Multiplying or dividing two vectors works on each component.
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

    // The dot and cross products.
    constexpr float dot(Vec3 other) const { return x * other.x + y * other.y + z * other.z; }
    constexpr Vec3 cross(Vec3 o) const { return {y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x}; }
    /// Returns the vector without its height.
    constexpr Vec3 horizontal() const { return {x, 0, z}; }
    /// Returns the Euclidean length.
    float length() const { return std::sqrt(dot(*this)); }
    /// Returns false if a component is NaN or infinite.
    bool isFinite() const { return std::isfinite(x) && std::isfinite(y) && std::isfinite(z); }

    /// Returns the unit vector, or `fallback` for length 0. NaN stays NaN.
    Vec3 normalised(Vec3 fallback = {0, 0, 1}) const
    {
        const float size = length();
        return size == 0 ? fallback : *this / size;
    }
};

inline constexpr Vec3 axisX{1, 0, 0}; ///< Right.
inline constexpr Vec3 axisY{0, 1, 0}; ///< Up.
inline constexpr Vec3 axisZ{0, 0, 1}; ///< Forward.

/// A rotation as a unit quaternion. `a * b` rotates by b and then by a, and `a * vector` rotates the vector.
struct Quat {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    /// Returns the rotation by an angle around an axis.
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

    /// Returns the opposite rotation.
    constexpr Quat inverse() const { return {-x, -y, -z, w}; }
    /// Returns the dot product, which is 1 or -1 for equal rotations.
    constexpr float dot(Quat o) const { return x * o.x + y * o.y + z * o.z + w * o.w; }
    /// Returns the quaternion scaled to length 1.
    Quat normalised() const
    {
        const float size = std::sqrt(dot(*this));
        return {x / size, y / size, z / size, w / size};
    }
    /// Returns the heading in degrees, from -180 to 180.
    float yaw() const
    {
        const Vec3 forward = *this * axisZ;
        return degrees(std::atan2(forward.x, forward.z));
    }
};

} // namespace walkerscope
