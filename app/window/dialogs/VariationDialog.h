#pragma once

#include "app/window/model/Input.h"
#include "inspector/views/controls/FormDialog.h"

#include <QTimer>

class QComboBox;

namespace walkerscope::ui {

class SettingsForm;

/// Asks for a scenario with other settings.
class VariationDialog : public FormDialog {
public:
    using Use = std::function<void(ScenarioInput)>;

    /// With several scenarios, the user chooses one. Throws Error.
    VariationDialog(const QString& title, const QString& verb, std::vector<ScenarioSource> scenarios, Use use,
                    QWidget* parent);

    /// Makes the dialog call `use` after every change, and not only when it is accepted.
    void useEveryChange();

private:
    void rebuild();
    void submit() override;

    std::vector<ScenarioSource> m_scenarios;
    Use m_use;
    QComboBox* m_choice;
    SettingsForm* m_settings = nullptr;
    QTimer m_preview;
    std::vector<std::string> m_previewed;
};

} // namespace walkerscope::ui
