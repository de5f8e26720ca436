#pragma once

#include "inspector/views/cards/InstrumentDrawing.h"
#include "inspector/walker/cards/Flight.h"

namespace walkerscope::ui {

/// Shows the flight at the playhead, the key presses that requested it, and the server's answer.
class JumpInstrument : public InstrumentDrawing {
public:
    explicit JumpInstrument(const Session& session);

    Content content() const override;
    bool isActive() const override;

private:
    QStringList summary() const override;
    QStringList summaryOfOtherRun() const override;
    int contentHeight() const override { return InstrumentDrawing::contentHeight() + 30; }
    void paintTimes(Canvas& canvas, const QRectF& area) const;
    void forget() override;
    void drawBody(Canvas& canvas, QRectF area) override;
    void paintPhases(Canvas& canvas, const QRectF& area) const;
    void paintPlots(Canvas& canvas, QRectF area) const;
    void paintPresses(Canvas& canvas, const QRectF& row) const;
    void paintAnswers(Canvas& canvas, const QRectF& row) const;
    void paintReadouts(Canvas& canvas, QRectF area) const;
    qreal xOf(Tick tick, const QRectF& area) const;
    /// Returns the last two key presses up to the playhead, on any machine, the later one first.
    std::vector<Event> lastPresses() const;

    Flight m_flight;
};

} // namespace walkerscope::ui
