#pragma once

#include "app/window/layout/Arrangement.h"

#include <QDockWidget>

class QTabBar;

namespace walkerscope::ui {

/// A panel that can be moved, floated and closed. Where a tab already names it, its title shrinks to a grip.
class Dock : public QDockWidget {
    Q_OBJECT

public:
    enum class Title { Shown, GripOnly };

    /// `name` identifies it in arrangements, and `title` is what the user reads.
    Dock(const QString& name, const QString& title, QWidget* content, QMainWindow* window, Title style = Title::Shown);

    const QString& name() const { return m_name; }
    /// Returns whether it is open and not behind another tab.
    bool isInFront() const { return !isHidden() && (isFloating() || geometry().right() >= 0); }
    void refreshTitle();
    /// Opens the menu that floats, docks and closes it.
    void showMenu(QPoint globalPoint);

signals:
    void closedByUser();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    class Grip;

    QString m_name;
    QMainWindow* m_window;
    Grip* m_grip;
    Title m_style;
};

/// Returns the dock behind a tab of one of the window's own tab bars.
Dock* dockAt(const QTabBar& bar, int index);
/// Returns how the window's docks lie now. `others` are further parts of the window.
Arrangement arrangementOf(const QMainWindow& window, std::vector<PlacedPanels> others = {});

} // namespace walkerscope::ui
