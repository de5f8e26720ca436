#pragma once

#include "inspector/model/Session.h"

#include <QUndoStack>

namespace walkerscope::ui {

/// Undoes and redoes changes to a session's plots, bookmarks and known findings, and any others that are recorded.
class UndoHistory : public QUndoStack {
public:
    explicit UndoHistory(Session& session);

    /// Records a change that has been made already. `text` names it, such as "the layout".
    void record(const QString& text, std::function<void()> undo, std::function<void()> redo);

private:
    class Change;

    void recordEdit(const ViewState& before);

    Session& m_session;
    bool m_isApplying = false;
};

} // namespace walkerscope::ui
