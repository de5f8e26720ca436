#pragma once

#include "inspector/views/cards/Card.h"
#include "inspector/views/panels/ViewBar.h"
#include "inspector/views/viewport/Viewport.h"

namespace walkerscope::ui {

/// The viewport and all that lies over it: the instruments and the choice of machine.
class ViewportArea : public QWidget {
    Q_OBJECT

public:
    /// `more` is the menu that opens from the view bar.
    ViewportArea(Session& session, Renderer& renderer, QMenu* more);

    Viewport& viewport() { return *m_viewport; }
    /// Returns an instrument's card; null if no kind has that instrument.
    Card* card(const std::string& instrument) { return findChild<Card*>(qs(instrument), Qt::FindDirectChildrenOnly); }
    ViewBar& viewBar() { return *m_bar; }
    /// Returns the part that the instruments leave free.
    QRect opening() const { return m_opening; }
    /// Names the open panels. An instrument that is among them does not lie over the viewport.
    void setDocked(const QStringList& names);

    QStringList instruments() const;
    /// Returns the names of the instruments that the user has folded.
    QStringList folded() const;
    void setFolded(const QStringList& names);
    /// Returns the Card::place() of each instrument that the user has moved, by its name.
    const QVariantMap& places() const { return m_places; }
    void setPlaces(const QVariantMap& places);

signals:
    /// The user has asked for an instrument to become a panel.
    void dockingWanted(const QString& instrument);

protected:
    bool event(QEvent* event) override;

private:
    /// Returns the built-in cards that belong to their entity's kind, even if they have nothing to show, and the game's
    /// own cards that have something to show.
    std::vector<Card*> cardsInUse() const;
    /// Recreates the game's own cards, if its declarations have changed.
    void renewCards();
    void addCard(std::unique_ptr<InstrumentDrawing> drawing);
    /// Moves a card as near to the place that the user chose as it fits.
    void putAt(Card* card, QPointF place);
    void arrange();
    /// Gives the cards their heights: as many stay open as fit, the active and then the most recently wanted first.
    void fit(const std::vector<Card*>& column, int room);
    void bringForward(Card* card);

    Session& m_session;
    Viewport* m_viewport;
    std::vector<Card*> m_cards; ///< The cards of the registered kinds, then the game's own.
    std::vector<CardDeclaration> m_declared;
    QStringList m_foldedAtFirst; ///< The names of folded cards that do not exist now.
    std::vector<Card*> m_wanted; ///< All cards, the most recently opened first.
    std::vector<const Card*> m_active;
    /// The card that the user last opened. It comes before the active cards, until those change.
    const Card* m_asked = nullptr;
    bool m_isAskedByUser = false; ///< Whether a click opened that card, which then opens even over a narrow pane.
    ViewBar* m_bar;
    QVariantMap m_places;
    QStringList m_docked;
    QRect m_opening;
};

} // namespace walkerscope::ui
