#pragma once

#include "inspector/views/cards/InstrumentDrawing.h"
#include "inspector/walker/cards/ShieldSection.h"

namespace walkerscope::ui {

/// Shows the shield's points, how it handled each hit, and how beams met it.
class ShieldInstrument : public InstrumentDrawing {
public:
    explicit ShieldInstrument(const Session& session);

    Content content() const override;
    bool isActive() const override;

private:
    QStringList summary() const override;
    void forget() override { m_hits.forget(); }
    void drawBody(Canvas& canvas, QRectF area) override;
    void drawView(Canvas& canvas, QRectF area, SectionView view, std::span<const ShieldHit> hits) const;
    void drawCompact(Canvas& canvas, QRectF area, std::span<const ShieldHit> hits) const;
    void drawGauge(Canvas& canvas, QRectF area) const;
    void drawLastHit(Canvas& canvas, QRectF area, const Event& hit) const;
    /// Draws where a hit or a beam came from, and what became of it.
    void drawOrigin(Canvas& canvas, QRectF area, const ShieldHit& shown) const;
    /// Returns what the points are doing, such as "regenerates in 4.5 s".
    QString course() const;

    ShieldHits m_hits;
};

} // namespace walkerscope::ui
