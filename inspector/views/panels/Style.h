#pragma once

#include "inspector/model/Theme.h"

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

inline QLabel* wrappedLabel(const QString& text, const char* role = "muted")
{
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    return label;
}

inline QToolButton* toolButton(const QString& text, const char* role)
{
    auto* made = new QToolButton;
    made->setText(text);
    made->setProperty("role", role);
    made->setFocusPolicy(Qt::NoFocus);
    return made;
}

/// As wide as its layout makes it, whatever its items.
inline QComboBox* comboBox(const QString& name, const QStringList& items = {})
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    box->addItems(items);
    return box;
}

/// For a menu or a button, which would take an ampersand for a shortcut.
inline QString withoutMnemonic(QString text)
{
    return text.replace('&', "&&");
}

} // namespace walkerscope::ui
