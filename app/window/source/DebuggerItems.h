#pragma once

#include "app/window/menus/MenuItem.h"
#include "app/window/source/ScriptModel.h"

namespace walkerscope::ui {

/// Returns the debugger's commands. The window's menu, and the Source panel's buttons and menus, all come from these.
MenuItems debuggerItems(ScriptModel& scripts);

} // namespace walkerscope::ui
