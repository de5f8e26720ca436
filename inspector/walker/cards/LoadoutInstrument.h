#pragma once

#include "inspector/views/cards/InstrumentDrawing.h"

namespace walkerscope::ui {

/// Shows the loadout word bit by bit, the requested and the mounted modules, and the resulting top speed.
class LoadoutInstrument : public InstrumentDrawing {
public:
    explicit LoadoutInstrument(const Session& session);

    Content content() const override;
    bool isActive() const override;

private:
    QStringList summary() const override;
    void drawBody(Canvas& canvas, QRectF area) override;
    void paintBits(Canvas& canvas, const QRectF& area, std::int32_t word) const;
    void paintHardpoint(Canvas& canvas, const QRectF& row, int hardpoint) const;
    void paintMachines(Canvas& canvas, const QRectF& row) const;
    void paintPayload(Canvas& canvas, QRectF area) const;
    std::string moduleName(int hardpoint, int index) const;
    /// Returns whether a copy's mounted module differs from the one that its own loadout word requests.
    bool isStale(const State& copy, int hardpoint) const;
};

} // namespace walkerscope::ui
