#pragma once

#include "app/window/menus/MenuItem.h"
#include "inspector/views/controls/CommandPalette.h"

#include <QMenuBar>
#include <QPointer>

namespace walkerscope::ui {

/// One page's menu bar, with its keys and its command palette.
class Menus : public QObject {
public:
    /// The menus of the pages that show no run.
    explicit Menus(MainWindow& window);
    /// The menus of a tab that is being constructed. Call start() when it is complete.
    Menus(MainWindow& window, RunTab& tab);
    ~Menus() override;

    void start();
    QMenuBar* bar() const { return m_bar; }
    /// Returns the action of the MenuItem with this name.
    QAction* action(const QString& name) const { return findChild<QAction*>(name); }
    /// Runs the MenuItem with this name, if it is enabled.
    void run(const QString& name);
    /// Updates which items are enabled and checked.
    void refresh();

    QMenu* layoutMenu() const { return m_layouts; }
    QMenu* compareMenu() const { return m_compare; }
    QMenu* viewportMenu() const { return m_viewportMenu; }

private:
    Menus(MainWindow& window, RunTab* tab, QObject* parent);

    void fill(QMenu* menu, const MenuItems& items);
    /// Adds a submenu that `list` fills whenever it is about to be shown.
    QMenu* addList(QMenu* parent, const QString& title, const std::function<void(QMenu&)>& list);
    void addFileMenu();
    void addViewMenu();
    void openPalette();

    MainWindow& m_window;
    RunTab* m_tab; ///< Null for the pages that show no run.
    QPointer<QMenuBar> m_bar;
    QMenu* m_viewportMenu = nullptr;
    QMenu* m_layouts = nullptr;
    QMenu* m_compare = nullptr;
    std::vector<std::pair<QAction*, MenuItem>> m_items;
};

} // namespace walkerscope::ui
