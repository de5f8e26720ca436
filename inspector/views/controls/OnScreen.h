#pragma once

#include "inspector/model/Session.h"

#include <QWidget>

namespace walkerscope::ui {

/// Returns whether the widget can be seen. Qt keeps a dock that is behind another tab visible, outside the window.
bool isOnScreen(const QWidget& widget);

/// Calls `react` with the new answer whenever the widget comes on screen or leaves it.
void watchOnScreen(QWidget& widget, const std::function<void(bool isOnScreen)>& react);

/// Calls `react` when one of the aspects changes. While the widget is off screen, the call waits until it is back.
void onChangeWhileShown(const Session& session, int aspects, QWidget& widget, const std::function<void()>& react);

} // namespace walkerscope::ui
