#pragma once

#include "inspector/model/Session.h"

#include <QLineEdit>
#include <QVBoxLayout>
#include <QWidget>

namespace walkerscope::ui {

// The widgets inside the docks. Each owns its item model.

QWidget* makeScenePanel(Session& session);
QWidget* makeFindingsPanel(Session& session);
QWidget* makeWhyPanel(Session& session);
QWidget* makeEventsPanel(Session& session);
QWidget* makeStatePanel(Session& session);

/// A panel with a search field at its top.
struct SearchablePanel {
    explicit SearchablePanel(const QString& hint);

    QWidget* panel;
    QLineEdit* search;
    QVBoxLayout* head; ///< The layout that holds the search field. It has margins.
    QVBoxLayout* body;
};

} // namespace walkerscope::ui
