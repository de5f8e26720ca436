#pragma once

#include "inspector/views/cards/InstrumentDrawing.h"
#include "inspector/walker/cards/CollapseCurves.h"
#include "inspector/walker/cards/CollapseSequence.h"
#include "inspector/walker/cards/ExplosionAudience.h"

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
    void drawCompact(Canvas& canvas, QRectF area, const ExplosionAudience& audience) const;
    void drawDifferences(Canvas& canvas, const QRectF& row) const;

    std::optional<CollapseCurves> m_curves;
    std::optional<CollapseSequence> m_sequence;
};

} // namespace walkerscope::ui
