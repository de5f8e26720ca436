#pragma once

#include "recordings/format/EntityPages.h"

#include <map>
#include <unordered_map>

namespace walkerscope {

/// A reader's entities, each with a unique name: duplicates become "Atlas", "Atlas#2" and so on, in order of id. The
/// table is cheap to copy.
class EntityTable {
public:
    /// Updates the table from a later state of the pages. The cost depends on how much has changed.
    void update(const EntityPages& pages);

    /// Returns all entities, sorted by id.
    const std::vector<EntityInfo>& all() const { return m_contents->entities; }
    /// Returns the entity, or null if there is none.
    const EntityInfo* find(EntityId id) const;
    const EntityInfo* find(std::string_view name) const;
    /// Returns the display name of an entity that a frame calls `given`.
    const std::string& nameOf(EntityId id, const std::string& given) const;
    void nameOf(EntityId id, std::string&& given) const = delete;
    /// Returns the number of entities of each kind, by the kind names that users write.
    const std::map<std::string, std::size_t, std::less<>>& kinds() const { return m_contents->kinds; }
    /// Whether any entity is neither of the default kind nor a shot.
    bool hasOtherKinds() const { return m_contents->hasOtherKinds; }
    /// Rises when an entity changes its name.
    int revision() const { return m_revision; }

private:
    struct Namesakes {
        int count = 1;
        EntityId last = noEntity;
    };

    struct Contents {
        std::vector<EntityInfo> entities;
        std::unordered_map<std::string, EntityId> ids;        ///< By the name that is shown.
        std::unordered_map<std::string, Namesakes> namesakes; ///< By the name that was given.
        std::size_t nameless = 0;
        std::map<std::string, std::size_t, std::less<>> kinds;
        bool hasOtherKinds = false;
        std::vector<std::shared_ptr<EntityPages::Page>> pages; ///< The pages at the last update.

        /// Gives a new entity a unique name. Returns false if that would take a name from another entity.
        bool nameNewcomer(EntityInfo& entity);
        void numberNamesake(EntityInfo& entity);
    };

    void nameAll(std::vector<EntityInfo> entities);

    std::shared_ptr<Contents> m_contents = std::make_shared<Contents>();
    int m_revision = 0;
};

} // namespace walkerscope
