#pragma once

#include <QString>

#include <functional>
#include <vector>

namespace walkerscope::ui {

class MainWindow;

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

// The items only store a reference to the window, so they can be made while it is being constructed.

MenuItems fileItems(MainWindow& window);
/// Returns the items for machines, camera and layers.
MenuItems viewportItems(MainWindow& window);
MenuItems windowItems(MainWindow& window);
MenuItems playbackItems(MainWindow& window);
MenuItems analysisItems(MainWindow& window);
MenuItems liveItems(MainWindow& window);
MenuItems scriptItems(MainWindow& window);

/// Asks where to save a scenario for one of the open mod's classes, and opens it.
void askToScaffold(MainWindow& window, const std::string& className);

} // namespace walkerscope::ui
