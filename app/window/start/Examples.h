#pragma once

namespace walkerscope::ui {

class MainWindow;

// Each of these opens an example in a new tab. A failure is shown as a notice.

void openBuiltIn(MainWindow& window, const char* scenario);
/// Starts the ball game and attaches to it. The game ends when its tab closes.
void openBallGame(MainWindow& window);
/// Runs a copy of the example mod, which the user can edit. Files that were copied before are kept.
void openExampleMod(MainWindow& window);

} // namespace walkerscope::ui
