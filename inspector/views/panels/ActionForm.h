#pragma once

#include "inspector/model/Session.h"

#include <QComboBox>
#include <QFormLayout>

namespace walkerscope::ui {

/// A scenario action's name and keys, as the simulation lists them.
struct ActionInfo {
    std::string name;
    std::vector<std::string> required;
    std::vector<std::string> optional;
    bool isForScripts = false;
};

/// A form that sends any scenario action to the live simulation, which validates its values.
class ActionForm : public QWidget {
public:
    ActionForm(Session& session, std::vector<ActionInfo> actions);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listVerbs();
    void rebuild();
    /// Returns the suggested values for a key. The first is filled in if the key is required.
    QStringList suggestionsFor(const std::string& key) const;
    void send();

    Session& m_session;
    std::vector<ActionInfo> m_actions;
    QComboBox* m_verb;
    QFormLayout* m_form;
    std::vector<std::pair<std::string, QComboBox*>> m_keys;
};

} // namespace walkerscope::ui
