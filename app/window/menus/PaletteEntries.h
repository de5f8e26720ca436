#pragma once

#include "inspector/views/controls/CommandPalette.h"

class QMenuBar;

namespace walkerscope::ui {

class RunTab;

/// Returns the enabled commands of the menus, each once.
std::vector<CommandPalette::Entry> commandsOf(const QMenuBar& bar);
/// Returns the commands of the tab's panels, and its entities, machines, bookmarks and fields.
std::vector<CommandPalette::Entry> choicesOf(RunTab& tab);

} // namespace walkerscope::ui
