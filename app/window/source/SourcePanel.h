#pragma once

#include "app/window/menus/MenuItem.h"
#include "app/window/source/ScriptModel.h"

#include <QComboBox>
#include <QLabel>

class QMenu;
class QSplitter;

namespace walkerscope::ui {

class SourceLists;
class SourceSearch;
class SourceView;

/// The debugger: a script with its breakpoints and the lines that ran, the buttons for stepping, and the lists.
class SourcePanel : public QWidget {
    Q_OBJECT

public:
    SourcePanel(Session& session, ScriptModel& model);

signals:
    void scaffoldWanted(const std::string& className);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* makeBar();
    QWidget* makeButton(const char* command, const QString& label);
    /// Returns a menu with the debugger's commands. It deletes itself when it closes.
    QMenu* makeMenu();
    void connectView();
    void showScripts();
    void showScript(const enforce::Script* script);
    void showLocation();
    void showMarks();
    SourceLine shownLine(int line) const;
    QString caption() const;

    Session& m_session;
    ScriptModel& m_model;
    MenuItems m_commands;
    const enforce::Script* m_shown = nullptr;
    QComboBox* m_files;
    QComboBox* m_classes;
    QWidget* m_stepping = nullptr;
    QWidget* m_scaffolding = nullptr;
    QLabel* m_caption;
    SourceSearch* m_search;
    SourceView* m_view;
    SourceLists* m_lists;
    QSplitter* m_halves;
};

} // namespace walkerscope::ui
