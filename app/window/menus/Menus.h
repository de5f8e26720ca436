#pragma once

#include "app/window/menus/MenuItem.h"

#include <QDockWidget>
#include <QMenu>

namespace walkerscope::ui {

/// The menu bar, the command palette and the list of keys.
class Menus : public QObject {
public:
    explicit Menus(MainWindow& window);

    /// Returns the action of the MenuItem with this name.
    QAction* action(const char* name) const { return findChild<QAction*>(name); }
    QMenu* layoutMenu() const { return m_layouts; }
    QMenu* viewportMenu() const { return m_viewportMenu; }
    void addPanels(const QList<QDockWidget*>& docks);

private:
    void fill(QMenu* menu, const MenuItems& items);
    void addExamples(QMenu* menu);
    void listRecent();
    void listMissions();
    void listShapeLayers();
    void refresh();
    void openPalette();
    void showKeys();
    void showAbout();

    MainWindow& m_window;
    QMenu* m_viewportMenu;
    QMenu* m_recent;
    QMenu* m_missions;
    QMenu* m_layouts = nullptr;
    QMenu* m_panels;
    QMenu* m_layers;
    std::vector<std::string> m_shapeLayers;
    std::vector<QAction*> m_shapeLayerActions; ///< A separator, then an action for each layer.
    std::vector<std::pair<QAction*, MenuItem>> m_items;
};

} // namespace walkerscope::ui
