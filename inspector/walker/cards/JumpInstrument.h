#pragma once

#include "inspector/views/cards/InstrumentDrawing.h"
#include "inspector/views/cards/NearbyEvents.h"
#include "inspector/walker/cards/FlightChart.h"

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
    int contentHeight() const override { return usualBodyHeight + 30; }
    bool shows(const analysis::Finding& finding) const override;
    void forget() override;
    void drawBody(Canvas& canvas, QRectF area) override;

    void followPlayhead();
    /// Returns the few flights before this one, the latest first.
    const std::vector<TickRange>& earlierFlights();
    void drawFlight(Canvas& canvas, const QRectF& area);
    /// Draws a line each on the presses, the answers, the copy, the flight and the present. The last are kept.
    void drawNotes(Canvas& canvas, QRectF area) const;
    void drawPresses(Canvas& canvas, QRectF row) const;
    void drawAnswers(Canvas& canvas, QRectF row) const;
    void drawEarlier(Canvas& canvas, QRectF area);
    /// Returns the last two key presses up to the playhead, on any machine, the later one first.
    std::vector<Event> lastPresses() const;

    FlightStory m_story;
    std::optional<std::vector<TickRange>> m_earlier;
    std::set<Tick> m_overlaid; ///< The first ticks of the flights that the user has laid over the others.
    NearbyEvents m_events;
    NearbyEvents m_sounds; ///< Listed instead of m_events while the finding is about a sound.
};

} // namespace walkerscope::ui
