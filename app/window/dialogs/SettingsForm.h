#pragma once

#include "sim/scenario/Scenario.h"

#include <QWidget>

class QFormLayout;
class QPlainTextEdit;

namespace walkerscope::ui {

/// Edits a scenario's settings: rules, pitfalls, each client's link and joining time, tuning, or any other key.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    explicit SettingsForm(const sim::Scenario& scenario);

    /// Returns the changed settings as KEY=VALUE, as --set takes them.
    std::vector<std::string> overrides() const;

signals:
    /// A control has changed. Typed keys are not signalled, as they are incomplete most of the time.
    void changed();

private:
    /// Returns a key's current value, in the syntax of --set.
    using Reader = std::function<std::string()>;
    struct Key {
        std::string name;
        Reader read;
        std::string original;
    };

    void addRules(QFormLayout& form, const sim::Scenario& scenario);
    void addClients(QFormLayout& form, const sim::Scenario& scenario);
    void addOtherKeys(QFormLayout& form, const sim::Scenario& scenario);
    /// Adds a slider and a spin box for one tuning key.
    void addSlider(QFormLayout& form, const TuningValue& value);
    void track(const std::string& key, const Reader& read) { m_keys.push_back({key, read, read()}); }

    QPlainTextEdit* m_otherKeys = nullptr;
    std::vector<Key> m_keys;
};

} // namespace walkerscope::ui
