#pragma once

#include "app/window/layout/Dock.h"

#include <QMainWindow>
#include <QTimer>

namespace walkerscope::ui {

/// The docks of one tab. It puts them into an arrangement, and reports when the user makes another.
class PanelArea : public QMainWindow {
    Q_OBJECT

public:
    PanelArea();
    ~PanelArea() override;

    /// Adds a panel, which stays closed until an arrangement has it.
    Dock* addPanel(const QString& name, const QString& title, QWidget* content, Dock::Title style = Dock::Title::Shown);
    const QList<Dock*>& docks() const { return m_docks; }
    QStringList panelNames() const;
    /// Returns null if there is no such panel.
    Dock* dock(const QString& name) const;

    /// Returns the arrangement, with the tabs that are in front now.
    Arrangement arrangement();
    void arrange(const Arrangement& arrangement);
    /// Moves the keyboard focus to the next or previous panel that can be seen.
    void focusNextPanel(int step);

signals:
    /// The user has moved, resized, floated or closed a panel.
    void rearranged(const walkerscope::ui::Arrangement& before);
    /// A panel has been opened or closed, by anyone.
    void panelsChanged();
    void resized();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void split(const Region& region);
    void applySizes();
    void showFloatingPanels(bool areShown);
    void expectChange();
    void noteChange();
    void allowDraggingTabs(bool allows);
    /// Qt remembers the separator under the mouse by its position in the layout, and crashes at the next key if that
    /// position is gone.
    void forgetHoveredSeparator();

    QList<Dock*> m_docks;
    Arrangement m_arrangement;
    QTimer m_changeDelay; ///< Runs while the user may still be moving a panel.
    bool m_isArranging = false;
};

} // namespace walkerscope::ui
