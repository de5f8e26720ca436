#pragma once

#include "recordings/format/EntityPages.h"

#include <map>
#include <unordered_map>

namespace walkerscope {

/// A reader's entities, each under a name of its own: namesakes become "Atlas", "Atlas#2" and so on, by rising id.
/// A copy is cheap.
class EntityTable {
public:
    /// Takes a later state of the pages, at the cost of what has changed.
    void update(const EntityPages& pages);

    /// By rising id.
    const std::vector<EntityInfo>& all() const { return m_contents->entities; }
    /// Null if there is none.
    const EntityInfo* find(EntityId id) const;
    const EntityInfo* find(std::string_view name) const;
    /// The name that is shown for one that a frame calls `given`.
    const std::string& nameOf(EntityId id, const std::string& given) const;
    void nameOf(EntityId id, std::string&& given) const = delete;
    /// How many there are of each kind, by the names that users write.
    const std::map<std::string, std::size_t, std::less<>>& kinds() const { return m_contents->kinds; }
    /// Whether any is neither of the default kind nor a shot.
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
        std::vector<std::shared_ptr<EntityPages::Page>> pages; ///< As they were last taken.

        /// False if it would take a name from another.
        bool nameNewcomer(EntityInfo& entity);
        void numberNamesake(EntityInfo& entity);
    };

    void nameAll(std::vector<EntityInfo> entities);

    std::shared_ptr<Contents> m_contents = std::make_shared<Contents>();
    int m_revision = 0;
};

} // namespace walkerscope
