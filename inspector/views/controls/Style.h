#pragma once

#include "inspector/model/style/Theme.h"

#include <QAction>
#include <QComboBox>
#include <QIcon>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace walkerscope::ui {

/// Gives every widget of the application the theme's look.
void applyStyle(const Theme& theme);

enum class Glyph { Start, Back, Play, Pause, Forward, End, Dot };
QIcon iconOf(Glyph glyph, const QColor& colour);

/// Creates a label that never treats its text as HTML. `role` picks a style: "muted", "heading", "trouble" or "title".
QLabel* plainLabel(const QString& text, const char* role = "");
/// Creates a button that does not take the keyboard focus when it is clicked.
QPushButton* button(const QString& text, const char* name, const std::function<void()>& onClick);
QLabel* wrappedLabel(const QString& text, const char* role = "muted");
QToolButton* toolButton(const QString& text, const char* role);
/// Creates a button for a command. It is enabled with the action, and is named like it, with "Button" added.
QToolButton* commandButton(QAction* action, const QString& text, const char* role = "");
QToolButton* menuButton(const char* name, const QString& text, QMenu* menu);
/// Gives the widget another role, which picks its style.
void setRole(QWidget& widget, const char* role);
/// Creates a combo box whose width comes from its layout and not from its items.
QComboBox* comboBox(const QString& name, const QStringList& items = {});
/// Escapes ampersands, which a menu or a button would treat as a shortcut marker.
inline QString withoutMnemonic(QString text)
{
    return text.replace('&', "&&");
}

} // namespace walkerscope::ui
