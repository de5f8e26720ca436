#include "inspector/model/scene/Projection.h"

#include <algorithm>

namespace walkerscope::ui {

Projection::Projection(const Camera& camera, Vec3 anchor, QSizeF size, QRectF room)
    : m_size(size.expandedTo({1, 1})), m_room(room.isEmpty() ? QRectF(QPointF(), m_size) : room),
      // A narrow pane keeps the entity's width in view.
      m_focalLength(1.55F * static_cast<float>(std::min(m_room.height(), m_room.width() * 1.2))),
      m_target(anchor + camera.target)
{
    const Vec3 forward = Quat::about(axisY, camera.yaw) * Quat::about(axisX, camera.pitch) * axisZ;
    m_eye = m_target - forward * camera.distance;
    aim();
}

void Projection::keepAbove(float height)
{
    m_eye.y = std::max(m_eye.y, height);
    aim();
}

void Projection::aim()
{
    m_forward = (m_target - m_eye).normalised();
    m_right = axisY.cross(m_forward).normalised(axisX);
    m_up = m_forward.cross(m_right);
}

std::optional<QPointF> Projection::project(Vec3 point) const
{
    const Vec3 seen = point - m_eye;
    const float depth = seen.dot(m_forward);
    if (!(depth > nearPlane) || !seen.isFinite())
        return std::nullopt;
    return QPointF(m_room.center().x() + seen.dot(m_right) * m_focalLength / depth,
                   m_room.center().y() - seen.dot(m_up) * m_focalLength / depth);
}

Ray Projection::rayThrough(QPointF pixel) const
{
    const Vec3 direction = m_forward * m_focalLength + m_right * static_cast<float>(pixel.x() - m_room.center().x()) -
                           m_up * static_cast<float>(pixel.y() - m_room.center().y());
    return {m_eye, direction.normalised()};
}

float Projection::metresPerPixel(Vec3 at) const
{
    return std::max((at - m_eye).dot(m_forward), nearPlane) / m_focalLength;
}

bool Projection::maySee(Vec3 centre, float radius) const
{
    const Vec3 seen = centre - m_eye;
    const float depth = seen.dot(m_forward);
    // `before` and `after` are the pixels on the negative and the positive side of the centre.
    const auto within = [&](Vec3 axis, double before, double after) {
        const float offset = seen.dot(axis);
        const float slope = static_cast<float>(offset < 0 ? before : after) / m_focalLength;
        return std::abs(offset) <= depth * slope + radius * (1 + slope);
    };
    const QPointF middle = m_room.center();
    return depth > -radius && within(m_right, middle.x(), m_size.width() - middle.x()) &&
           within(m_up, m_size.height() - middle.y(), middle.y());
}

std::array<float, 16> Projection::clipFromEye() const
{
    const Vec3 x = m_right * (2 * m_focalLength / static_cast<float>(m_size.width())) +
                   m_forward * static_cast<float>(2 * m_room.center().x() / m_size.width() - 1);
    const Vec3 y = m_up * (2 * m_focalLength / static_cast<float>(m_size.height())) +
                   m_forward * static_cast<float>(1 - 2 * m_room.center().y() / m_size.height());
    const Vec3 z = m_forward * ((farPlane + nearPlane) / (farPlane - nearPlane));
    const float shift = -2 * farPlane * nearPlane / (farPlane - nearPlane);
    return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, shift, m_forward.x, m_forward.y, m_forward.z, 0};
}

} // namespace walkerscope::ui
