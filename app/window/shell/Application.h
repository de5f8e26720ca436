#pragma once

#include <QApplication>

namespace walkerscope::ui {

bool hasDisplay();

/// Sets Qt up for the inspector. Throws Error if there is no display, and ends the program with status 2 if there
/// is one that cannot be opened.
std::unique_ptr<QApplication> startApplication();

/// Starts Qt without a display, which is enough to start other programs and to draw a replay.
std::unique_ptr<QCoreApplication> startHeadless();

/// Handles events until `isDone` returns true.
void runUntil(const std::function<bool()>& isDone);

} // namespace walkerscope::ui
