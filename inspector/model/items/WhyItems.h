#pragma once

#include "inspector/analysis/questions/Causes.h"
#include "inspector/model/Session.h"
#include "inspector/model/Worker.h"
#include "inspector/model/items/RowList.h"

namespace walkerscope::ui {

/// The causes of the event or finding in focus, first cause first, and then what it led to.
class WhyItems : public RowList {
    Q_OBJECT

public:
    explicit WhyItems(Session& session);

    Worker& worker() { return m_worker; }
    /// Goes to that step, and leaves the chain as it is.
    void choose(int row) override;
    /// Puts that step in focus.
    void explain(int row);

private:
    void refresh();
    void addBackground(const analysis::Background& background, std::vector<Row>& rows);
    void addEffects(const Event& cause, const std::vector<Event>& effects);

    Session& m_session;
    std::vector<std::optional<Event>> m_events; ///< By row, like the next.
    std::map<int, std::pair<MachineId, Tick>> m_changes;
    Worker m_worker;
};

} // namespace walkerscope::ui
