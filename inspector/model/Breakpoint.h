#pragma once

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// Pauses a live simulation when a condition begins to hold or a finding appears, and seeks to that tick.
class Breakpoint : public QObject {
    Q_OBJECT

public:
    explicit Breakpoint(Session& session);

    /// Empty for none. Throws ConditionError, and then has none.
    void setCondition(const std::string& text);
    void setPausesOnFindings(bool pauses) { m_onFindings = pauses; }

private:
    void lookForCondition();
    void lookForFindings();

    Session& m_session;
    std::string m_text;
    std::optional<analysis::Condition> m_condition;
    int m_revision = 0; ///< Of the recording, when the condition was parsed.
    Tick m_lookedUpTo = -1;
    bool m_onFindings = false;
    std::vector<analysis::Finding> m_known;
};

} // namespace walkerscope::ui
