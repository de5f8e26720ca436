#pragma once

#include "inspector/views/cards/InstrumentDrawing.h"
#include "inspector/views/cards/NearbyEvents.h"

namespace walkerscope::ui {

/// Shows the loadout word bit by bit, the requested and the mounted modules, and the resulting top speed.
class LoadoutInstrument : public InstrumentDrawing {
public:
    explicit LoadoutInstrument(const Session& session);

    Content content() const override;
    bool isActive() const override;

private:
    QStringList summary() const override;
    bool shows(const analysis::Finding& finding) const override;
    void forget() override { m_changes.forget(); }
    void drawBody(Canvas& canvas, QRectF area) override;
    void drawCompact(Canvas& canvas, QRectF area) const;
    void drawWord(Canvas& canvas, const QRectF& area) const;
    void drawHardpoint(Canvas& canvas, QRectF row, int hardpoint) const;
    void drawMachines(Canvas& canvas, const QRectF& row) const;
    void drawChanges(Canvas& canvas, QRectF area);

    NearbyEvents m_changes;
};

} // namespace walkerscope::ui
