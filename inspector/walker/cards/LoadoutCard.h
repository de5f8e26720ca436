#pragma once

#include "inspector/views/cards/Card.h"

namespace walkerscope::ui {

/// Shows the loadout word bit by bit, the requested and the mounted modules, and the resulting top speed.
class LoadoutCard : public Card {
public:
    LoadoutCard(Session& session, QWidget* parent);

    Content content() const override;
    bool isActive() const override;

private:
    QString summary() const override;
    void paintBody(Canvas& canvas, QRectF area) override;
    void paintBits(Canvas& canvas, const QRectF& area, std::int32_t word) const;
    void paintHardpoint(Canvas& canvas, const QRectF& row, int hardpoint) const;
    void paintMachines(Canvas& canvas, const QRectF& row) const;
    void paintPayload(Canvas& canvas, QRectF area) const;
    std::string moduleName(int hardpoint, int index) const;
    /// Returns whether a copy's mounted module differs from the one that its own loadout word requests.
    bool isStale(const State& copy, int hardpoint) const;
};

} // namespace walkerscope::ui
