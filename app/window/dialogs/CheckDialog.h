#pragma once

#include "inspector/views/controls/ExpressionEdit.h"
#include "inspector/views/controls/FormDialog.h"

class QComboBox;
class QDoubleSpinBox;

namespace walkerscope::ui {

/// Creates a user-defined check, runs it on the open recording, and adds it to a checks file.
class CheckDialog : public FormDialog {
public:
    CheckDialog(Session& session, const QString& condition, QWidget* parent);

private:
    void submit() override;

    Session& m_session;
    QLineEdit* m_name;
    QComboBox* m_mode;
    ExpressionEdit* m_condition;
    ExpressionEdit* m_then;
    QDoubleSpinBox* m_within;
    QLineEdit* m_file;
};

/// Runs the checks of a checks file on the open recording. Throws Error.
void loadChecks(Session& session, const Path& file);

} // namespace walkerscope::ui
