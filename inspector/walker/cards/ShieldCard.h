#pragma once

#include "inspector/views/cards/Card.h"
#include "protocol/base/Transform.h"

namespace walkerscope::ui {

/// Shows the shield's points, how it handled the last hit, and how the last beam met it.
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
    /// Draws a hit that came after the last beam, in the area that would show the beam.
    void paintOtherHit(Canvas& canvas, QRectF area, const Event& hit) const;
    void paintBeam(Canvas& canvas, QRectF area, const Event& beam);
    /// Returns why a beam passed the bubble without being tested against it.
    QString reasonForNoTest(const Event& stop) const;

    std::pair<EventId, Transform> m_rootAtBeam; ///< Cached, since reading it takes a whole frame.
};

} // namespace walkerscope::ui
