#pragma once

#include "inspector/views/cards/Canvas.h"
#include "inspector/views/cards/InstrumentData.h"

namespace walkerscope::ui {

/// Draws one instrument at any size: a line, a card, a panel or the whole window. It needs no widget and no display.
class InstrumentDrawing : public InstrumentData {
public:
    static constexpr int titleHeight = 30;
    static constexpr int cardWidth = 280;
    /// The height under the title that most instruments have as cards.
    static constexpr int usualBodyHeight = 188;

    /// How much the instrument has to show at the playhead.
    enum class Content { Nothing, TitleOnly, Full };

    /// The pixels that the caller keeps for its own buttons, at each end of the title.
    struct Buttons {
        qreal left;
        qreal right;
    };

    InstrumentDrawing(const Session& session, std::string name, QString title);
    virtual ~InstrumentDrawing() = default;

    const QString& title() const { return m_title; }
    virtual Content content() const = 0;
    /// Whether the instrument's system is active at the playhead. If not all cards fit, the active ones stay open.
    virtual bool isActive() const { return false; }
    /// Returns the height under the title that the instrument wants as a card.
    int bodyHeight() const;
    /// Returns the focused finding if this instrument shows its fault, or else null.
    const analysis::Finding* shownFinding() const;

    /// Draws the instrument from the painter's origin, without a background. At `titleHeight` it is one line.
    void draw(Canvas& canvas, QSizeF size, Buttons buttons = {0, 0});
    /// Returns the text that draw() shows at this size, one piece per line.
    QString text(QSizeF size);

protected:
    /// Returns the text to the right of the title, as parts. The last parts are left out where room is short.
    virtual QStringList summary() const = 0;
    /// Returns the summary for an instrument that is folded to a line.
    virtual QStringList foldedSummary() const { return summary(); }
    /// Returns the last line when two runs are compared. During this call, stateOn() reads the other run.
    virtual QStringList summaryOfOtherRun() const { return summary(); }
    virtual int contentHeight() const { return usualBodyHeight; }
    /// Returns whether the instrument shows the fault of a finding about its entity.
    virtual bool shows(const analysis::Finding& finding) const;
    virtual void drawBody(Canvas& canvas, QRectF area) = 0;
    /// Drops whatever was read from the recording. It is called when the recording or the selection changes.
    virtual void forget() {}
    /// Says why a field that the whole instrument depends on is unknown.
    void drawUnknown(Canvas& canvas, QRectF area, const QString& field) const;

private:
    /// Returns whose values are shown, such as "atlas on c1".
    QString subject() const;
    /// Returns whether the fault's sentence had room in the title.
    bool drawTitle(Canvas& canvas, QRectF row, bool isOpen);
    void drawFault(Canvas& canvas, QRectF& area) const;

    QString m_title;
    QObject m_listener;
};

template <typename Drawing>
std::unique_ptr<InstrumentDrawing> makeDrawing(const Session& session)
{
    return std::make_unique<Drawing>(session);
}

/// Returns the names of all instruments: those of the registered kinds, and then those that the game declares.
std::vector<std::string> instrumentNames(const Session& session);
/// Makes the drawing of an instrument; null if there is none with that name. The session must outlive it.
std::unique_ptr<InstrumentDrawing> makeInstrument(const Session& session, const std::string& name);

} // namespace walkerscope::ui
