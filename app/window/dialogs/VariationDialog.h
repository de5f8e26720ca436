#pragma once

#include "app/window/model/Input.h"
#include "inspector/views/controls/FormDialog.h"

#include <QComboBox>
#include <QPlainTextEdit>

class QTimer;

namespace walkerscope::ui {

/// Edits a scenario's settings: rules, pitfalls, each client's link and joining time, tuning, or any other key.
class VariationDialog : public FormDialog {
public:
    using Use = std::function<void(ScenarioInput)>;

    /// With several scenarios, the user chooses one. Throws Error.
    VariationDialog(const QString& title, const QString& verb, std::vector<ScenarioSource> scenarios, Use use,
                    QWidget* parent);

    /// Makes the dialog call `use` after every change, and not only when it is accepted.
    void useEveryChange();

private:
    /// Returns a key's current value, in the syntax of --set.
    using Reader = std::function<std::string()>;
    struct Key {
        std::string name;
        Reader read;
        std::string original;
    };

    void rebuild();
    void addRules(QFormLayout& form, const sim::Scenario& scenario);
    void addClients(QFormLayout& form, const sim::Scenario& scenario);
    void addOtherKeys(QFormLayout& form, const sim::Scenario& scenario);
    /// Adds a slider and a spin box for one tuning key.
    void addSlider(QFormLayout& form, const TuningValue& value);
    std::vector<std::string> overrides() const;
    void changed();
    void track(const std::string& key, const Reader& read) { m_keys.push_back({key, read, read()}); }
    void submit() override;

    std::vector<ScenarioSource> m_scenarios;
    Use m_use;
    QComboBox* m_choice;
    QWidget* m_page = nullptr;
    QPlainTextEdit* m_otherKeys = nullptr;
    std::vector<Key> m_keys;
    QTimer* m_preview = nullptr;
    std::vector<std::string> m_previewed;
};

} // namespace walkerscope::ui
