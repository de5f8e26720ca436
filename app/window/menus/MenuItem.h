#pragma once

#include <QString>

#include <functional>
#include <vector>

namespace walkerscope::ui {

class MainWindow;

/// One thing that the window can be told to do. The menus, the keys, the palette and the help all come from these.
struct MenuItem {
    const char* name = nullptr; ///< Null for a separator.
    QString text;               ///< "Export/CSV…" goes into a submenu.
    const char* keys = "";
    std::function<void()> run;       ///< May throw Error.
    std::function<bool()> isEnabled; ///< Unset for always.
    std::function<bool()> isChecked; ///< Unset for one without a tick box.
};

using MenuItems = std::vector<MenuItem>;

// The items only keep the window, so they can be made while it is being built.

MenuItems fileItems(MainWindow& window);
/// Machines, camera and layers.
MenuItems viewportItems(MainWindow& window);
MenuItems windowItems(MainWindow& window);
MenuItems playbackItems(MainWindow& window);
MenuItems analysisItems(MainWindow& window);
MenuItems liveItems(MainWindow& window);
MenuItems scriptItems(MainWindow& window);

/// Asks where to save a scenario for one of the open mod's classes, and opens it.
void askToScaffold(MainWindow& window, const std::string& className);

} // namespace walkerscope::ui
