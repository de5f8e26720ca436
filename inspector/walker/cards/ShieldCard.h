#pragma once

#include "inspector/views/cards/Card.h"

namespace walkerscope::ui {

/// The shield's points, what it did to the last hit, and how the last beam met it.
class ShieldCard : public Card {
public:
    ShieldCard(Session& session, QWidget* parent);

    Content content() const override;
    bool isActive() const override;

private:
    QString summary() const override;
    void paintBody(Canvas& canvas, QRectF area) override;
    void paintPoints(Canvas& canvas, QRectF area) const;
    void paintHit(Canvas& canvas, QRectF area, const Event& hit) const;
    /// In place of a beam, for a hit that came after the last.
    void paintOtherHit(Canvas& canvas, QRectF area, const Event& hit) const;
    void paintBeam(Canvas& canvas, QRectF area, const Event& beam);
    /// Why a beam that was never tested against the bubble went past it.
    QString reasonForNoTest(const Event& stop) const;

    std::pair<EventId, Transform> m_rootAtBeam; ///< Kept, since it takes a whole frame to read.
};

} // namespace walkerscope::ui
