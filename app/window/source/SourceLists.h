#pragma once

#include "app/window/source/ScriptModel.h"

#include <QSplitter>

class QTabWidget;

namespace walkerscope::ui {

/// The lists beside the script: the stack, each time that the cursor's line ran, the breakpoints and the variables.
class SourceLists : public QSplitter {
public:
    SourceLists(Session& session, ScriptModel& model);

private:
    class Rows;

    void listStack();
    void listVariables();
    void listRuns();
    void listBreakpoints();

    Session& m_session;
    ScriptModel& m_model;
    QTabWidget* m_tabs;
    Rows* m_stack;
    Rows* m_runs;
    Rows* m_breakpoints;
    Rows* m_variables;
    SourceLine m_runsOf; ///< The line whose runs are listed.
};

} // namespace walkerscope::ui
