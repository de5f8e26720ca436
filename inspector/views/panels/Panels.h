#pragma once

#include "inspector/model/Session.h"

#include <QLineEdit>
#include <QVBoxLayout>
#include <QWidget>

namespace walkerscope::ui {

// The docks' contents. Each owns its item model.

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
    QVBoxLayout* head; ///< Has the search field, and margins.
    QVBoxLayout* body;
};

} // namespace walkerscope::ui
