#pragma once

#include "inspector/views/cards/InstrumentDrawing.h"

namespace walkerscope::ui {

/// Shows the blend curves of the collapse, where each machine is on them, and who was sent the explosion.
class CollapseInstrument : public InstrumentDrawing {
public:
    explicit CollapseInstrument(const Session& session);

    Content content() const override;
    bool isActive() const override;

private:
    QStringList summary() const override;
    void forget() override;
    void drawBody(Canvas& canvas, QRectF area) override;
    void readCurves();
    void paintCurves(Canvas& canvas, QRectF area) const;
    void paintDifferences(Canvas& canvas, const QRectF& row) const;
    void paintAudience(Canvas& canvas, QRectF area, const std::vector<Event>& audience) const;
    /// Returns the server's `wreck.audience` events, once the walker has detonated.
    std::vector<Event> audience() const;
    float fuse() const;

    /// Blend against collapse time, for each curve. Empty when out of date.
    std::vector<QPolygonF> m_curves;
};

} // namespace walkerscope::ui
