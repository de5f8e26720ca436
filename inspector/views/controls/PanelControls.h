#pragma once

// Small parts that give all panels the same habits.

#include <QAbstractItemView>
#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

#include <functional>

namespace walkerscope::ui {

/// Adds a command to the panel. The command palette lists it.
QAction* addCommand(QWidget& panel, const QString& name, const QString& text, const std::function<void()>& run);

/// Creates a button that is reached with Tab and pressed with Space or Enter. `role` picks a style: "compact", "choice"
/// or "simulation".
QPushButton* panelButton(const QString& text, const QString& name, const char* role,
                         const std::function<void()>& onClick);
/// Gives the control's Space key back to it while it has the focus. The window would otherwise start playing.
void keepSpaceKey(QWidget& control);
/// Moves the focus out of a text field, so that the window's keys work again. Tab goes on from there.
void leaveField(QWidget& field);

/// Fills the box with the choices, without a signal, and keeps the current choice if it is still listed.
void offerChoices(QComboBox& box, const QStringList& choices);

/// Shows a label or a text field in the colour of errors, or in its usual colour again.
void setMistaken(QWidget& widget, bool isMistake);
void copyToClipboard(const QString& text);

/// Shows the text that `textOf` returns inside the view while it has no rows. Returns a function that updates it.
std::function<void()> addEmptyHint(QAbstractItemView& view, const std::function<QString()>& textOf);

/// Returns whether the widget has the focus, and the user has been moving the focus with the keyboard.
bool showsFocus(const QWidget& widget);
void paintFocusRing(QPainter& painter, const QRect& rect);

} // namespace walkerscope::ui
