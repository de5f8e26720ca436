#pragma once

#include "inspector/analysis/text/NumberText.h"
#include "inspector/views/cards/Canvas.h"

#include <QWidget>

namespace walkerscope::ui {

/// The frame of an instrument: its title, its pin, folding, and what the pointer is on.
class Card : public QWidget {
    Q_OBJECT

public:
    static constexpr int cardWidth = 280;
    static constexpr int titleHeight = 30;
    static constexpr int fullHeight = 218;

    /// How much it has to show at the playhead.
    enum class Content { Nothing, TitleOnly, Full };

    Card(Session& session, std::string instrument, const QString& title, QWidget* parent);

    /// The one that it is pinned to, or else the selected one.
    EntityId entity() const { return m_session.entityOf(m_instrument); }
    const std::string& instrument() const { return m_instrument; }
    virtual Content content() const = 0;
    /// Under its title, when it is open.
    int bodyHeight() const;
    /// Whether what it shows is going on at the playhead. Where not all cards fit, those stay open.
    virtual bool isActive() const { return false; }
    /// As the user wishes. A lack of room may fold it too.
    bool isFolded() const { return m_folded; }
    void setFolded(bool folded);
    /// All that it says at the playhead, a line for each piece.
    QString text();
    /// Open, and as large as fits.
    void paintEnlarged(QPainter& painter, const QRectF& area);

signals:
    void foldingChanged();

protected:
    /// For the right of the title.
    virtual QString summary() const = 0;
    virtual int contentHeight() const { return fullHeight - titleHeight; }
    virtual void paintBody(Canvas& canvas, QRectF area) = 0;
    /// Its last line while two runs are compared. During this call the states are those of the other run.
    virtual QString summaryOfOtherRun() const { return summary(); }
    Session::When when() const { return m_when; }

    const Session& session() const { return m_session; }
    const Recording& recording() const { return m_session.recording(); }
    const Header& header() const { return m_session.header(); }
    /// On the selected machine, and on the server. They know nothing where there is no copy.
    const State& state() const { return stateOn(m_session.machine()); }
    const State& serverState() const { return stateOn(recording().server().value_or(-1)); }
    bool knowsGroup(const State& state, std::string_view group) const;
    /// The entity's last event of that kind on the server, up to the playhead.
    std::optional<Event> lastOnServer(const EventKind& kind) const;
    /// "*" if the tuning value is assumed.
    const char* markOf(std::string_view key) const;
    /// "0.4 s ago"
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
