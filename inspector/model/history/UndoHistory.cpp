#include "inspector/model/history/UndoHistory.h"

#include <QScopedValueRollback>

namespace walkerscope::ui {

class UndoHistory::Change : public QUndoCommand {
public:
    static constexpr int plotResize = 1;

    Change(UndoHistory& history, const QString& text, std::function<void()> undo, std::function<void()> redo,
           int mergeId = -1)
        : QUndoCommand(text), m_history(history), m_undo(std::move(undo)), m_redo(std::move(redo)), m_mergeId(mergeId)
    {
    }

    void undo() override { apply(m_undo); }
    void redo() override
    {
        // The stack calls this when the change is recorded, and by then it has been made.
        if (std::exchange(m_isRecorded, true))
            apply(m_redo);
    }
    int id() const override { return m_mergeId; }
    bool mergeWith(const QUndoCommand* later) override
    {
        m_redo = static_cast<const Change*>(later)->m_redo;
        return true;
    }

private:
    void apply(const std::function<void()>& action)
    {
        const QScopedValueRollback applying(m_history.m_isApplying, true);
        action();
    }

    UndoHistory& m_history;
    std::function<void()> m_undo;
    std::function<void()> m_redo;
    int m_mergeId;
    bool m_isRecorded = false;
};

UndoHistory::UndoHistory(Session& session) : m_session(session)
{
    setUndoLimit(200);
    connect(&session, &Session::edited, this, &UndoHistory::recordEdit);
    session.onChange(Session::NewRecording, this, [this] { clear(); });
}

void UndoHistory::record(const QString& text, std::function<void()> undo, std::function<void()> redo)
{
    if (!m_isApplying)
        push(new Change(*this, text, std::move(undo), std::move(redo)));
}

void UndoHistory::recordEdit(const ViewState& before)
{
    const ViewState& after = m_session.view();
    if (before.plots != after.plots && !m_isApplying) {
        const auto setting = [this](const std::vector<Plot>& plots) {
            return [this, plots] { m_session.edit(Session::Plots, [&](ViewState& view) { view.plots = plots; }); };
        };
        const bool isResize = std::ranges::equal(before.plots, after.plots, [](const Plot& a, const Plot& b) {
            return a.showsSameAs(b) && a.sharesAxis == b.sharesAxis;
        });
        push(new Change(*this, "the change to the plots", setting(before.plots), setting(after.plots),
                        isResize ? Change::plotResize : -1));
    }
    if (before.bookmarks != after.bookmarks || before.known != after.known) {
        // Only the difference is undone, since another window may have added bookmarks in the meantime.
        const auto changing = [this](const Notes& from, const Notes& to) {
            return [this, from, to] {
                Notes notes = m_session.view().notes();
                notes.apply(from, to);
                m_session.edit(Session::Marks, [&notes](ViewState& view) { view.setNotes(notes); });
            };
        };
        record(before.known == after.known ? "the change to the bookmarks" : "the change to the known findings",
               changing(after.notes(), before.notes()), changing(before.notes(), after.notes()));
    }
}

} // namespace walkerscope::ui
