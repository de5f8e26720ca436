#pragma once

#include "inspector/model/Session.h"

#include <QLineEdit>

namespace walkerscope::ui {

/// A text field for an expression, which completes the names of fields, functions, machines, entities and events.
class ExpressionEdit : public QLineEdit {
public:
    ExpressionEdit(const Session& session, const char* name);

    /// Selects the word at which the error was found.
    void pointAt(const analysis::ExpressionError& error);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    /// Makes Tab accept the suggested completion.
    bool focusNextPrevChild(bool next) override;
};

} // namespace walkerscope::ui
