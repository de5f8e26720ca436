#pragma once

#include "inspector/model/view/Camera.h"

#include <QPointF>
#include <QRectF>

#include <optional>

namespace walkerscope::ui {

struct Ray {
    Vec3 origin;
    Vec3 direction;
};

/// A perspective projection for an image of a given size, in logical pixels. This is the only code that maps the
/// left-handed world to right and up on the screen.
class Projection {
public:
    static constexpr float nearPlane = 0.5F;
    static constexpr float farPlane = 30'000;

    /// `anchor` is the point that the camera's target is relative to. The picture is centred on `room` and sized for
    /// it; an empty room stands for the whole image.
    Projection(const Camera& camera, Vec3 anchor, QSizeF size, QRectF room = {});

    Vec3 eye() const { return m_eye; }
    Vec3 target() const { return m_target; }
    Vec3 right() const { return m_right; }
    Vec3 up() const { return m_up; }
    QSizeF size() const { return m_size; }
    /// Lifts the eye to at least this height, still looking at the target.
    void keepAbove(float height);

    /// Returns the point's pixel, or nullopt if the point is behind the eye.
    std::optional<QPointF> project(Vec3 point) const;
    Ray rayThrough(QPointF pixel) const;
    float metresPerPixel(Vec3 at) const;
    /// Whether any part of the sphere may be visible.
    bool maySee(Vec3 centre, float radius) const;
    /// Returns the row-major matrix that maps a point relative to the eye into OpenGL's clip space.
    std::array<float, 16> clipFromEye() const;

private:
    void aim();

    QSizeF m_size;
    QRectF m_room;
    float m_focalLength; ///< In pixels.
    Vec3 m_target;
    Vec3 m_eye;
    Vec3 m_right;
    Vec3 m_up;
    Vec3 m_forward;
};

} // namespace walkerscope::ui
