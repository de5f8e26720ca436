#pragma once

#include "app/window/model/RunModel.h"
#include "inspector/views/controls/FormDialog.h"

class QLineEdit;
class QTabWidget;

namespace walkerscope::ui {

class SettingsForm;

/// Asks for a fix: other settings, a changed mod, or a new recording of the game. Then it starts the verification.
class FixDialog : public FormDialog {
public:
    FixDialog(RunModel& model, QWidget* parent);

private:
    /// Adds a page that asks for a path. `choose` opens the file dialog.
    QLineEdit* addPathPage(const QString& title, const char* name, const QString& hint,
                           const std::function<void(QLineEdit*)>& choose);
    void submit() override;

    RunModel& m_model;
    QTabWidget* m_pages;
    SettingsForm* m_settings = nullptr; ///< Null if the run cannot be simulated again.
    QLineEdit* m_mod = nullptr;         ///< Null unless the run had scripts.
    QLineEdit* m_recording;
};

/// Returns what a verification would be about: "this bug report", the focused finding's check, or "all findings".
QString verifiedSubjectOf(const Session& session);

} // namespace walkerscope::ui
