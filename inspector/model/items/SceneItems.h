#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/items/RowList.h"

namespace walkerscope::ui {

/// The entities and machines, and what each is doing at the playhead.
class SceneItems : public RowList {
public:
    explicit SceneItems(Session& session) : m_session(session) {}

    void setSearch(const QString& text);
    void refresh();
    void choose(int row) override;

private:
    QString statusOfMachine(MachineId machine) const;

    Session& m_session;
    QString m_search;
    std::vector<std::pair<EntityId, MachineId>> m_subjects; ///< By row.
};

} // namespace walkerscope::ui
