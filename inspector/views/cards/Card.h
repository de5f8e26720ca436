#pragma once

#include "inspector/analysis/text/NumberText.h"
#include "inspector/views/cards/Canvas.h"

#include <QWidget>

namespace walkerscope::ui {

/// The base class of an instrument's card. It handles the title, the pin, folding and mouse hover.
class Card : public QWidget {
    Q_OBJECT

public:
    static constexpr int cardWidth = 280;
    static constexpr int titleHeight = 30;
    static constexpr int fullHeight = 218;

    /// How much the card has to show at the playhead.
    enum class Content { Nothing, TitleOnly, Full };

    Card(Session& session, std::string instrument, const QString& title, QWidget* parent);

    /// Returns the entity that the card is pinned to, or else the selected entity.
    EntityId entity() const { return m_session.entityOf(m_instrument); }
    const std::string& instrument() const { return m_instrument; }
    virtual Content content() const = 0;
    /// Returns the height below the title when the card is open.
    int bodyHeight() const;
    /// Whether the card's system is active at the playhead. If not all cards fit, the active ones stay open.
    virtual bool isActive() const { return false; }
    /// Whether the user has folded the card. It may also be shown folded when there is not enough room.
    bool isFolded() const { return m_folded; }
    void setFolded(bool folded);
    /// Returns all of the card's text at the playhead, one piece per line.
    QString text();
    /// Paints the card open, scaled to fit the area.
    void paintEnlarged(QPainter& painter, const QRectF& area);

signals:
    void foldingChanged();

protected:
    /// Returns the text shown to the right of the title.
    virtual QString summary() const = 0;
    virtual int contentHeight() const { return fullHeight - titleHeight; }
    virtual void paintBody(Canvas& canvas, QRectF area) = 0;
    /// Returns the card's last line when two runs are compared. During this call, state() and serverState() read the
    /// other run.
    virtual QString summaryOfOtherRun() const { return summary(); }
    Session::When when() const { return m_when; }

    const Session& session() const { return m_session; }
    const Recording& recording() const { return m_session.recording(); }
    const Header& header() const { return m_session.header(); }
    /// Return the entity's state on the selected machine and on the server. All fields are unknown if there is no copy.
    const State& state() const { return stateOn(m_session.machine()); }
    const State& serverState() const { return stateOn(recording().server().value_or(-1)); }
    bool knowsGroup(const State& state, std::string_view group) const;
    /// Returns the entity's last event of that kind on the server, up to the playhead.
    std::optional<Event> lastOnServer(const EventKind& kind) const;
    /// Returns "*" if the tuning value is assumed, or else "".
    const char* markOf(std::string_view key) const;
    /// Formats the event's age, such as "0.4 s ago".
    QString ageOf(const Event& event) const;
    Highlight highlightOf(int part, int index = 0) const { return {part, entity(), index}; }

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    const State& stateOn(MachineId machine) const;
    /// `room` is the height under the title.
    void paintAll(Canvas& canvas, int room);
    void paintTitle(Canvas& canvas, bool open);
    void togglePin();

    Session& m_session;
    std::string m_instrument;
    QString m_title;
    bool m_folded = false;
    Session::When m_when = Session::When::Now;
    std::vector<Hotspot> m_hotspots;
    Canvas::Layouts m_layouts{400};
};

template <typename Kind>
Card* makeCard(Session& session, QWidget* parent)
{
    return new Kind(session, parent);
}

} // namespace walkerscope::ui
