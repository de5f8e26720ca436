#pragma once

#include "app/window/source/ScriptModel.h"
#include "app/window/source/SourceView.h"

#include <QComboBox>
#include <QLabel>
#include <QTabWidget>

namespace walkerscope::ui {

/// A script, with what ran in it, the stack and the variables of the present step, and the lint's findings.
class SourcePanel : public QWidget {
    Q_OBJECT

public:
    /// `stepping` become buttons.
    SourcePanel(Session& session, ScriptModel& model, const QList<QAction*>& stepping);

signals:
    void scaffoldWanted(const std::string& className);

private:
    class Rows;

    QLayout* makeBar(const QList<QAction*>& stepping);
    void showScripts();
    void showPlace();
    void showScript(const enforce::Script* script);
    void listLint();
    void listStep(int step);
    void listRuns(int line);
    QString caption() const;

    Session& m_session;
    ScriptModel& m_model;
    const enforce::Script* m_shown = nullptr;
    QComboBox* m_files;
    QComboBox* m_classes;
    QWidget* m_stepping;
    QWidget* m_scaffolding;
    QLabel* m_caption;
    SourceView* m_view;
    QTabWidget* m_tabs;
    QWidget* m_variablesView;
    Rows* m_stack;
    Rows* m_runs;
    Rows* m_lint;
    Rows* m_variables;
};

} // namespace walkerscope::ui
