#pragma once

#include "inspector/model/style/Theme.h"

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

/// A label that never takes its text for markup. `role` picks a look: "muted", "heading", "trouble" or "title".
QLabel* plainLabel(const QString& text, const char* role = "");
/// It takes no keys from the window.
QPushButton* button(const QString& text, const char* name, const std::function<void()>& onClick);
QLabel* wrappedLabel(const QString& text, const char* role = "muted");
QToolButton* toolButton(const QString& text, const char* role);
/// As wide as its layout makes it, whatever its items.
QComboBox* comboBox(const QString& name, const QStringList& items = {});
/// For a menu or a button, which would take an ampersand for a shortcut.
inline QString withoutMnemonic(QString text)
{
    return text.replace('&', "&&");
}

} // namespace walkerscope::ui
