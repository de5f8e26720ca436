#pragma once

#include "inspector/model/scene/Scene.h"

#include <QPainter>
#include <QRegion>

namespace walkerscope::ui {

struct PlacedLabel {
    const Label* label;
    QRectF box;
    std::optional<QPointF> pointing{}; ///< The direction to the anchor, if it is off screen.
    std::optional<QPointF> leader{};   ///< The anchor, if a line leads to it.
};

/// Returns the pixels that an entity's figure takes up; empty if it is behind the eye.
QRectF figureBox(const Target& target, const Projection& projection);
/// Places each label near its anchor, clear of the figures, of other labels and of `covered`. Labels that do not fit
/// are left out.
std::vector<PlacedLabel> placeLabels(const Scene& scene, const QRegion& covered);

void paintLabels(QPainter& painter, const Scene& scene, const std::vector<PlacedLabel>& labels);
void paintLabel(QPainter& painter, const Theme& theme, const QRectF& box, const QString& text, const QColor& mark = {});
QSizeF labelSize(const QString& text, bool hasMark);
/// Paints a framed box. The text's first line is a heading in the frame's colour, and long lines wrap.
void paintCallout(QPainter& painter, const Theme& theme, const QRectF& box, const QString& text, const QColor& colour);
QSizeF calloutSize(const QString& text, qreal mostWidth);

} // namespace walkerscope::ui
