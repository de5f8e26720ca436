#pragma once

#include "inspector/views/cards/Card.h"
#include "inspector/views/panels/Banner.h"
#include "inspector/views/panels/ViewBar.h"
#include "inspector/views/viewport/Viewport.h"

namespace walkerscope::ui {

/// The viewport and all that lies over it: the four instruments, the choice of machine, and messages.
class Stage : public QWidget {
public:
    /// `more` opens from the view bar.
    Stage(Session& session, QMenu* more);

    Viewport& viewport() { return *m_viewport; }
    Card& card(Instrument instrument) { return *m_cards[static_cast<std::size_t>(instrument)]; }
    Banner& notice() { return *m_notice; }

    /// The names of the instruments that the user has folded.
    QStringList folded() const;
    void setFolded(const QStringList& names);

protected:
    bool event(QEvent* event) override;

private:
    void arrange();
    /// Gives the cards their heights: as many stay open as fit, the most recently wanted first.
    void fit(const std::vector<Card*>& column, int room);
    void arrangeBanners(QRect area);
    void bringForward(Card* card);

    Session& m_session;
    Viewport* m_viewport;
    std::array<Card*, instrumentNames.size()> m_cards;
    std::vector<Card*> m_wanted; ///< The most recently first.
    ViewBar* m_bar;
    Banner* m_about; ///< A bundle's title and note.
    Banner* m_notice;
};

} // namespace walkerscope::ui
