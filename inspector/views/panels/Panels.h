#pragma once

#include "inspector/model/Session.h"

#include <QLineEdit>
#include <QVBoxLayout>
#include <QWidget>

namespace walkerscope::ui {

// The widgets inside the docks. Each owns its item model, and its actions() are commands for the palette.

QWidget* makeScenePanel(Session& session);
QWidget* makeFindingsPanel(Session& session);
QWidget* makeWhyPanel(Session& session);
QWidget* makeEventsPanel(Session& session);
QWidget* makeBookmarksPanel(Session& session);

enum class StatePanel {
    First,  ///< Shows the selected entity.
    Second, ///< Shows the entity that is pinned under secondStatePin.
};
QWidget* makeStatePanel(Session& session, StatePanel which = StatePanel::First);

/// A panel with a search field at its top.
struct SearchablePanel {
    /// `command` is the name of the command that moves the focus to the search field, and `title` is its text.
    SearchablePanel(const QString& hint, const QString& command, const QString& title);

    /// Adds the list or table. Enter in the search field moves the focus to it.
    void addView(QWidget* view, const QString& accessibleName) const;

    QWidget* panel;
    QLineEdit* search;
    QHBoxLayout* searchRow;
    QVBoxLayout* head; ///< The layout above the view. It has margins.
    QVBoxLayout* body;
};

} // namespace walkerscope::ui
