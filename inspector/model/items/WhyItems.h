#pragma once

#include "inspector/analysis/questions/Causes.h"
#include "inspector/model/Session.h"
#include "inspector/model/items/RowList.h"
#include "inspector/model/jobs/Worker.h"

namespace walkerscope::ui {

/// The rows of the Why panel: the causes of the focused event or finding, earliest first, and then its effects.
class WhyItems : public RowList {
    Q_OBJECT

public:
    explicit WhyItems(Session& session);

    Worker& worker() { return m_worker; }
    /// Seeks to the row's step, without changing the chain of causes.
    void choose(int row) override;
    /// Focuses the row's event, which shows its own chain of causes.
    void explain(int row);

private:
    void refresh();
    void addBackground(const analysis::Background& background, std::vector<Row>& rows);
    void addEffects(const Event& cause, const std::vector<Event>& effects);

    Session& m_session;
    std::vector<std::optional<Event>> m_events; ///< The event of each row, if it has one.
    /// The machine and tick of each row that shows a value's last change.
    std::map<int, std::pair<MachineId, Tick>> m_changes;
    Worker m_worker{m_session.activity()};
};

} // namespace walkerscope::ui
