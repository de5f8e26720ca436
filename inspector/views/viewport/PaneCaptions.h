#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/scene/Scene.h"

#include <QPainter>

namespace walkerscope::ui {

/// What a pane says about itself, in its corners: whose view it is, what is wrong there, why it shows no effects, the
/// axes and the grid's scale. A caption that finds no room is left out.
class PaneCaptions {
public:
    enum Part { Name, Fault, NoEffects, Offer, Axes, Grid, PartCount };

    /// Lays the captions out clear of `covered`, in the pane's own pixels.
    PaneCaptions(const Session& session, MachineId machine, QSize size, const QRegion& covered);

    /// Returns a caption's box; empty if it is not shown.
    QRectF box(Part part) const { return m_boxes[part]; }
    /// Returns a caption's text. That of the grid is made when it is painted.
    const QString& text(Part part) const { return m_texts[part]; }
    /// Returns the machine with a display that a click on the offer selects.
    MachineId offered() const { return m_offered; }
    QRegion region() const;
    /// Returns the pixels of the captions that a framed subject must stay clear of.
    QRegion headingRegion() const;
    void paint(QPainter& painter, const Scene& scene) const;

private:
    void paintAxes(QPainter& painter, const Scene& scene) const;

    std::array<QRectF, PartCount> m_boxes;
    std::array<QString, PartCount> m_texts;
    QColor m_machineColour;
    MachineId m_offered = -1;
};

/// Returns the spacing of the ground's grid, such as "grid 8 m".
QString gridScaleOf(const Scene& scene);

} // namespace walkerscope::ui
