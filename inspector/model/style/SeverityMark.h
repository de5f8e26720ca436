#pragma once

#include "inspector/analysis/checks/Finding.h"
#include "inspector/model/style/Theme.h"

#include <QPainter>

namespace walkerscope::ui {

/// Paints a triangle for an error, a diamond for a warning, or a ring for a note.
inline void paintSeverity(QPainter& painter, const Theme& theme, QPointF centre, analysis::Severity severity)
{
    if (severity == analysis::Severity::Note) {
        painter.setPen(QPen(theme.muted, 1.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(centre, 3.5, 3.5);
        return;
    }
    const bool error = severity == analysis::Severity::Error;
    painter.setPen(Qt::NoPen);
    painter.setBrush(error ? theme.error : theme.warning);
    painter.drawPolygon(
        (error ? QPolygonF({{0, -5.5}, {6, 5}, {-6, 5}}) : QPolygonF({{0, -5.5}, {5.5, 0}, {0, 5.5}, {-5.5, 0}}))
            .translated(centre));
}

} // namespace walkerscope::ui
