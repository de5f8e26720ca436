#pragma once

#include <QString>

#include <functional>
#include <vector>

namespace walkerscope::ui {

class MainWindow;
class RunTab;

/// One command of the window. The menus, the keys, the palette and the help all come from these.
struct MenuItem {
    const char* name = nullptr; ///< Null for a separator.
    QString text;               ///< "Export/CSV…" goes into a submenu.
    const char* keys = "";
    std::function<void()> run;       ///< May throw Error.
    std::function<bool()> isEnabled; ///< If unset, the item is always enabled.
    std::function<bool()> isChecked; ///< If unset, the item has no check box.
};

using MenuItems = std::vector<MenuItem>;

// The items only store references, so they can be made while the window or the tab is being constructed.

// These work on every page.
MenuItems openingItems(MainWindow& window);
MenuItems exampleItems(MainWindow& window);
MenuItems tabItems(MainWindow& window);
MenuItems themeItems(MainWindow& window);
MenuItems helpItems(MainWindow& window);

// These work on one run.
MenuItems fileItems(RunTab& tab);
MenuItems editItems(RunTab& tab);
/// Returns the items for machines, camera and layers.
MenuItems viewportItems(RunTab& tab);
MenuItems layoutItems(RunTab& tab);
MenuItems panelItems(RunTab& tab);
MenuItems playbackItems(RunTab& tab);
MenuItems analysisItems(RunTab& tab);
MenuItems liveItems(RunTab& tab);
MenuItems scriptItems(RunTab& tab);
/// Asks where to save a scenario for one of the open mod's classes, and opens it.
void askToScaffold(RunTab& tab, const std::string& className);

} // namespace walkerscope::ui
