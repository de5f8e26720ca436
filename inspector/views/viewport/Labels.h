#pragma once

#include "inspector/model/scene/Scene.h"

#include <QPainter>
#include <QRegion>

namespace walkerscope::ui {

struct PlacedLabel {
    const Label* label;
    QRectF box;
    std::optional<QPointF> pointing{}; ///< The direction to the anchor, if it is off screen.
};

/// Places each label near its anchor, clear of other labels and of `covered`. Labels that do not fit are left out.
std::vector<PlacedLabel> placeLabels(const Scene& scene, const QRegion& covered);
void paintLabel(QPainter& painter, const Theme& theme, const QRectF& box, const QString& text, const QColor& mark = {});
void paintLabel(QPainter& painter, const Theme& theme, const PlacedLabel& placed);
QSizeF labelSize(const QString& text, bool hasMark);

} // namespace walkerscope::ui
