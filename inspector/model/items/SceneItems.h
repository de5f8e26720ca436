#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/items/RowList.h"

namespace walkerscope::ui {

/// The rows of the Scene panel: the entities alive at the playhead, by kind, and the machines, each with its status. A
/// search also finds entities that are not alive.
class SceneItems : public RowList {
public:
    explicit SceneItems(Session& session) : m_session(session) {}

    void setSearch(const QString& text);
    void refresh();
    void choose(int row) override;
    Clicked clickedAt(int row) const override
    {
        return {.entity = m_subjects[row].first, .machine = m_subjects[row].second};
    }

private:
    /// Returns the entities to list, sorted by id.
    std::vector<EntityId> listedEntities();
    Row rowOfEntity(const EntityInfo& entity) const;
    void addKind(std::vector<Row>& rows, std::string_view kind, const std::vector<const EntityInfo*>& entities);
    void addMachines(std::vector<Row>& rows);
    QString statusOfMachine(MachineId machine) const;

    Session& m_session;
    QString m_search;
    std::vector<EntityId> m_found;
    /// The cache key of m_found: the search text, the header number and the entity count.
    std::tuple<QString, std::uint64_t, std::size_t> m_foundFor;
    std::vector<std::pair<EntityId, MachineId>> m_subjects; ///< The entity or machine of each row.
};

} // namespace walkerscope::ui
