#pragma once

#include "inspector/model/items/Clicked.h"

#include <QMenu>

namespace walkerscope::ui {

/// The right-click menu of every view, so that a thing has the same entries wherever it is shown. Create it with
/// `new`. It deletes itself when it closes.
class ContextMenu : public QMenu {
public:
    ContextMenu(Session& session, QWidget* view);

    /// Adds the entries of the most specific thing that was clicked, and submenus for its entity and machine.
    void addEntriesFor(const Clicked& clicked);
    /// Adds an entry that copies the text.
    void addCopy(const QString& title, const QString& text);
    /// Opens the menu without blocking. An empty menu is deleted instead.
    void openAt(QPoint globalPoint);

private:
    void addFinding(const analysis::Finding& finding);
    void addLintFinding(const LintFinding& finding);
    void addEvent(const Event& event);
    void addBookmark(Tick tick);
    void addField(const Series& series);
    void addTick(Tick tick);
    void addEntity(QMenu& menu, EntityId entity);
    void addMachine(QMenu& menu, MachineId machine);
    /// Adds an entry that runs `prepare`, and then one of the window's commands.
    QAction* addWindowCommand(
        QMenu& menu, const QString& title, const char* command, const std::function<void()>& prepare = [] {});

    Session& m_session;
};

/// Opens the menu for what was clicked.
void openContextMenu(Session& session, QWidget* view, const Clicked& clicked, QPoint globalPoint);

/// Asks for a new note for the bookmark at the tick.
void askForNote(Session& session, Tick tick, QWidget* parent);
void togglePinnedField(Session& session, const std::string& field);
void toggleRulerTicks(Session& session);

} // namespace walkerscope::ui
