#pragma once

#include "inspector/views/timeline/Lanes.h"
#include "inspector/views/timeline/TimeScale.h"
#include "recordings/store/Queries.h"

#include <QPainter>

namespace walkerscope::ui {

/// Paints what lanes show over time. It reads summaries, so its cost follows the pixels and not the ticks.
class LanePainter {
public:
    struct Band {
        QColor colour; ///< Invalid for none.
        QString name;
    };

    LanePainter(QPainter& painter, const Session& session, const TimeScale& scale);

    void paint(const Lane& lane, const QRectF& area);

    // What a kind's lanes are made of.
    const Session& session() const { return m_session; }
    /// For a field that is no number. `quiet` leaves out the value 0.
    void paintNamedValues(const Series& series, const QRectF& area, bool quiet);
    void paintBands(const Series& series, const QRectF& area, const std::function<Band(const Stretch&)>& bandOf);
    /// A number as a filled height, from `empty` to `full`.
    void paintLevel(const Series& series, const QRectF& area, double full, const QColor& colour, double empty = 0);
    /// Dense events fold into marks with a count.
    void paintEvents(MachineId machine, EntityId entity, const std::vector<EventKind>& kinds, const QRectF& area,
                     const QColor& colour);

private:
    void paintFindings(const QRectF& area);
    void paintMatches(const QRectF& area);
    // In LinkLane.cpp.
    void paintLinks(const Lane& lane, const QRectF& area);
    void paintTraffic(MachineId client, const QRectF& area, bool withBytes);
    void paintOverview(const Lane& lane, const QRectF& area);
    void paintDeclared(const Series& series, const CardRow& row, const QRectF& area);
    /// How many are alive.
    void paintCrowd(const std::string& kind, const QRectF& area);
    void paintBand(const QRectF& band, const Band& look);
    QRectF spanOf(TickRange ticks, const QRectF& area) const;

    QPainter& m_painter;
    const Session& m_session;
    const Recording& m_recording;
    const Theme& m_theme;
    const TimeScale& m_scale;
};

/// The stretches of a series in view, each for as long as its values hold.
std::vector<Stretch> heldStretches(const Recording& recording, const Series& series, const TimeScale& scale);

} // namespace walkerscope::ui
