#pragma once

#include <QMenuBar>

namespace walkerscope::ui {

/// Lists the keys of the menu bar by menu, and then the driving keys and the mouse.
void showKeysDialog(const QMenuBar& bar, QWidget* parent);

} // namespace walkerscope::ui
