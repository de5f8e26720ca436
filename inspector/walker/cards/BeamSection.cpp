#include "inspector/walker/cards/BeamSection.h"

#include "inspector/walker/WalkerLooks.h"

namespace walkerscope::ui {

bool BeamSection::isFromTop() const
{
    const Vec3 along = (direction / radii).normalised();
    const Vec3 nearest = origin / radii - along * (origin / radii).dot(along);
    return std::abs(along.y) < 0.8F && nearest.horizontal().length() > std::abs(nearest.y) + 0.05F;
}

void BeamSection::paint(Canvas& canvas, const QRectF& area) const
{
    const Theme& theme = canvas.theme();
    const Vec3 right = direction.horizontal().normalised();
    const Vec3 up = isFromTop() ? right.cross(axisY) : axisY;
    const Vec3 unit = direction.normalised({});
    const float toNearest = -origin.dot(unit);
    // A wide miss shrinks the bubble, as far as it stays readable.
    const float largest = std::max({radii.x, radii.y, radii.z});
    const float miss = std::abs((origin + unit * toNearest).dot(up)) * 1.1F;
    const float shown = std::isfinite(miss) ? std::clamp(miss, largest, 3 * largest) : largest;
    const qreal scale = (area.height() / 2 - 2) / shown;
    const auto flat = [&](Vec3 point) { return area.center() + QPointF(point.dot(right), -point.dot(up)) * scale; };

    QPolygonF outline;
    for (int step = 0; step <= 40; ++step) {
        const Vec3 outward = right * std::cos(radians(9.0F * step)) + up * std::sin(radians(9.0F * step));
        outline.append(flat((outward * radii).normalised() * radii));
    }
    QPainter& painter = canvas.painter();
    painter.setPen(QPen(walkerColours(theme).shield, 1));
    painter.setBrush(withAlpha(walkerColours(theme).shield, 0.12F));
    painter.drawPolygon(outline);
    if (!std::isfinite(toNearest + reach + shown))
        return;

    painter.save();
    painter.setClipRect(area);
    const float end = reach * direction.length();
    const auto at = [&](float metres) {
        return flat(origin + unit * std::clamp(metres, toNearest - 8 * largest, toNearest + 8 * largest));
    };
    canvas.line(at(end), at(std::max(end, toNearest + 1.4F * largest)), theme.muted, 1, Qt::DashLine);
    canvas.line(at(0), at(end), walkerColours(theme).beam, 1.6);
    canvas.dot(at(0), 2.5, walkerColours(theme).beam);
    if (hits)
        canvas.dot(at(end), 3, theme.text);
    painter.restore();
}

} // namespace walkerscope::ui
