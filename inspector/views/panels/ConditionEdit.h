#pragma once

#include "inspector/model/Session.h"

#include <QLineEdit>

namespace walkerscope::ui {

/// A field for a condition, which completes the names of fields.
class ConditionEdit : public QLineEdit {
public:
    ConditionEdit(const Session& session, const char* name);

    /// Selects the word at which a mistake was found.
    void pointAt(const analysis::ConditionError& error);
};

} // namespace walkerscope::ui
