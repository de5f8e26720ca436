#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/items/RowList.h"

namespace walkerscope::ui {

/// The entities that are alive at the playhead, by kind, and the machines, with what each is doing. A search finds
/// those that are not alive too.
class SceneItems : public RowList {
public:
    explicit SceneItems(Session& session) : m_session(session) {}

    void setSearch(const QString& text);
    void refresh();
    void choose(int row) override;

private:
    /// By rising id.
    std::vector<EntityId> listedEntities();
    Row rowOfEntity(const EntityInfo& entity) const;
    void addKind(std::vector<Row>& rows, std::string_view kind, const std::vector<const EntityInfo*>& entities);
    void addMachines(std::vector<Row>& rows);
    QString statusOfMachine(MachineId machine) const;

    Session& m_session;
    QString m_search;
    std::vector<EntityId> m_found;
    std::tuple<QString, std::uint64_t, std::size_t> m_foundFor; ///< The search, the header and the number of entities.
    std::vector<std::pair<EntityId, MachineId>> m_subjects;     ///< By row.
};

} // namespace walkerscope::ui
