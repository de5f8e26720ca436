#pragma once

#include "inspector/model/view/Camera.h"

#include <QPointF>
#include <QSizeF>

#include <optional>

namespace walkerscope::ui {

struct Ray {
    Vec3 origin;
    Vec3 direction;
};

/// A camera in front of a picture of a given size, in logical pixels. This is the one place where the left-handed
/// world becomes right and up on the screen.
class Projection {
public:
    static constexpr float nearPlane = 0.5F;
    static constexpr float farPlane = 30'000;

    /// `anchor` is what the camera's target counts from.
    Projection(const Camera& camera, Vec3 anchor, QSizeF size);

    Vec3 eye() const { return m_eye; }
    Vec3 target() const { return m_target; }
    Vec3 right() const { return m_right; }
    Vec3 up() const { return m_up; }
    QSizeF size() const { return m_size; }
    /// Lifts the eye to at least this height, still looking at the target.
    void keepAbove(float height);

    /// None for a point behind the eye.
    std::optional<QPointF> project(Vec3 point) const;
    Ray rayThrough(QPointF pixel) const;
    float metresPerPixel(Vec3 at) const;
    /// Whether any of the sphere may be in the picture.
    bool maySee(Vec3 centre, float radius) const;
    /// Takes a point, counted from the eye, to OpenGL's clip space; by rows.
    std::array<float, 16> clipFromEye() const;

private:
    void aim();

    QSizeF m_size;
    float m_focalLength; ///< In pixels.
    Vec3 m_target;
    Vec3 m_eye;
    Vec3 m_right;
    Vec3 m_up;
    Vec3 m_forward;
};

} // namespace walkerscope::ui
