#include "inspector/model/scene/Projection.h"

#include <algorithm>

namespace walkerscope::ui {

Projection::Projection(const Camera& camera, Vec3 anchor, QSizeF size)
    : m_size(size.expandedTo({1, 1})),
      // A narrow pane keeps the entity's width in view.
      m_focalLength(1.55F * static_cast<float>(std::min(m_size.height(), m_size.width() * 1.2))),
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
    return QPointF(m_size.width() / 2 + seen.dot(m_right) * m_focalLength / depth,
                   m_size.height() / 2 - seen.dot(m_up) * m_focalLength / depth);
}

Ray Projection::rayThrough(QPointF pixel) const
{
    const Vec3 direction = m_forward * m_focalLength + m_right * static_cast<float>(pixel.x() - m_size.width() / 2) -
                           m_up * static_cast<float>(pixel.y() - m_size.height() / 2);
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
    const auto within = [&](Vec3 axis, double pixels) {
        const float slope = static_cast<float>(pixels) / 2 / m_focalLength;
        return std::abs(seen.dot(axis)) <= depth * slope + radius * (1 + slope);
    };
    return depth > -radius && within(m_right, m_size.width()) && within(m_up, m_size.height());
}

std::array<float, 16> Projection::clipFromEye() const
{
    const Vec3 x = m_right * (2 * m_focalLength / static_cast<float>(m_size.width()));
    const Vec3 y = m_up * (2 * m_focalLength / static_cast<float>(m_size.height()));
    const Vec3 z = m_forward * ((farPlane + nearPlane) / (farPlane - nearPlane));
    const float shift = -2 * farPlane * nearPlane / (farPlane - nearPlane);
    return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, shift, m_forward.x, m_forward.y, m_forward.z, 0};
}

} // namespace walkerscope::ui
