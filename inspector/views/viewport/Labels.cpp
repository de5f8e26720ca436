#include "inspector/views/viewport/Labels.h"

#include <QVector2D>

namespace walkerscope::ui {
namespace {

constexpr qreal padding = 8;
constexpr qreal markWidth = 13;
constexpr std::size_t mostLabels = 24;
/// In a crowded scene, only this many labels are considered, in order of priority.
constexpr std::size_t mostTried = 200;

/// Places the label of an off-screen anchor as far toward that anchor as there is free room.
std::optional<PlacedLabel> placePointer(const Label& label, const Projection& projection, const QRegion& taken)
{
    const Vec3 away = label.anchor - projection.eye();
    const QPointF direction =
        QVector2D(away.dot(projection.right()), -away.dot(projection.up())).normalized().toPointF();
    const QRectF pane = QRectF(QPointF(), projection.size()).adjusted(16, 16, -16, -16);
    for (int reach = qRound(pane.width()); reach > 0 && std::isfinite(away.length()); reach -= 6) {
        QRectF box(QPointF(), labelSize(label.text, true));
        box.moveCenter((pane.center() + direction * reach).toPoint());
        if (pane.contains(box) && !taken.intersects(box.adjusted(-14, -14, 14, 14).toRect()))
            return PlacedLabel{&label, box, direction};
    }
    return std::nullopt;
}

} // namespace

QSizeF labelSize(const QString& text, bool hasMark)
{
    const qreal width = QFontMetricsF(Theme::font(Theme::Font::Body)).horizontalAdvance(text);
    return {std::ceil(std::min(width, 320.0)) + 2 * padding + (hasMark ? markWidth : 0), 21};
}

std::vector<PlacedLabel> placeLabels(const Scene& scene, const QRegion& covered)
{
    std::vector<const Label*> order;
    order.reserve(scene.labels.size());
    for (const Label& label : scene.labels) {
        if (scene.projection.maySee(label.anchor, 1))
            order.push_back(&label);
    }
    std::ranges::stable_sort(order, {}, [&](const Label* label) {
        return std::pair(-label->priority, scene.projection.metresPerPixel(label->anchor));
    });

    order.resize(std::min(order.size(), mostTried));
    const QRectF pane(QPointF(), scene.projection.size());
    std::vector<PlacedLabel> placed;
    for (const Label* label : order) {
        const auto anchor = scene.projection.project(label->anchor);
        if (!anchor || !pane.contains(*anchor) || placed.size() == mostLabels)
            continue;
        const QSizeF size = labelSize(label->text, label->mark.isValid());
        const qreal away = label->side == Label::Above ? -1 : 1;
        for (const QPointF shift : {QPointF(), QPointF(0, 24 * away), QPointF(size.width() / 2, 0),
                                    QPointF(-size.width() / 2, 0), QPointF(0, 48 * away)}) {
            QRectF box(QPointF(), size);
            box.moveCenter(*anchor + QPointF(0, away * (label->side == Label::Above ? 14 : 22)) + shift);
            box.moveTopLeft(box.topLeft().toPoint());
            const auto touches = [&](const PlacedLabel& other) {
                return other.box.adjusted(-2, -2, 2, 2).intersects(box);
            };
            if (pane.contains(box) && !covered.intersects(box.toRect()) && std::ranges::none_of(placed, touches)) {
                placed.push_back({label, box});
                break;
            }
        }
    }
    QRegion taken = covered;
    for (const Label& label : scene.labels) {
        const auto anchor = label.points ? scene.projection.project(label.anchor) : std::nullopt;
        if (!label.points || (anchor && pane.contains(*anchor) && !covered.contains(anchor->toPoint())))
            continue;
        std::erase_if(placed, [&label](const PlacedLabel& other) { return other.label == &label; });
        if (const auto pointer = placePointer(label, scene.projection, taken))
            taken += placed.emplace_back(*pointer).box.toRect();
    }
    return placed;
}

void paintLabel(QPainter& painter, const Theme& theme, const PlacedLabel& placed)
{
    paintLabel(painter, theme, placed.box, placed.label->text, placed.label->mark);
    if (!placed.pointing)
        return;
    const QPointF direction = *placed.pointing;
    const QPointF edge =
        placed.box.center() + direction * (2 + std::min(placed.box.width() / 2 / std::abs(direction.x()),
                                                        placed.box.height() / 2 / std::abs(direction.y())));
    const QPointF side(direction.y() * 6, -direction.x() * 6);
    painter.setPen(Qt::NoPen);
    painter.setBrush(placed.label->mark);
    painter.drawPolygon(QPolygonF({edge + direction * 12, edge + side, edge - side}));
}

void paintLabel(QPainter& painter, const Theme& theme, const QRectF& box, const QString& text, const QColor& mark)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(theme.sunken, 0.85F));
    painter.drawRoundedRect(box, 5, 5);
    QRectF inner = box.adjusted(padding, 0, 0, 0);
    if (mark.isValid()) {
        painter.setBrush(mark);
        painter.drawEllipse(QPointF(inner.left() + 4, inner.center().y()), 4, 4);
        inner.adjust(markWidth, 0, 0, 0);
    }
    painter.setFont(Theme::font(Theme::Font::Body));
    painter.setPen(theme.text);
    painter.drawText(inner, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideMiddle, static_cast<int>(inner.width())));
}

} // namespace walkerscope::ui
