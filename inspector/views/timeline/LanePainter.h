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

    // Building blocks for a kind's own lanes.
    const Session& session() const { return m_session; }
    /// Paints a non-numeric field as labelled bands. `quiet` leaves out the value 0.
    void paintNamedValues(const Series& series, const QRectF& area, bool quiet);
    void paintBands(const Series& series, const QRectF& area, const std::function<Band(const Stretch&)>& bandOf);
    /// Paints a number as a filled height, scaled from `empty` to `full`.
    void paintLevel(const Series& series, const QRectF& area, double full, const QColor& colour, double empty = 0);
    /// Paints a mark for each event. Events that are close together merge into one mark with a count.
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
    /// Paints how many entities of the kind are alive over time.
    void paintCrowd(const std::string& kind, const QRectF& area);
    void paintBand(const QRectF& band, const Band& look);
    QRectF spanOf(TickRange ticks, const QRectF& area) const;

    QPainter& m_painter;
    const Session& m_session;
    const Recording& m_recording;
    const Theme& m_theme;
    const TimeScale& m_scale;
};

/// Returns the stretches of a series that are in view, each extended for as long as its values stay valid.
std::vector<Stretch> heldStretches(const Recording& recording, const Series& series, const TimeScale& scale);

} // namespace walkerscope::ui
