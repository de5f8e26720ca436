#pragma once

#include "protocol/model/Frame.h"

#include <map>
#include <unordered_map>

namespace walkerscope::capturing {

/// Gives each entity a unique id in a recording, although engines pool their ids. An id stands for a new entity when it
/// has another kind, or comes back under another name. The first entity keeps the game's id.
class EntityIds {
public:
    /// `lag` is how far a client's view may trail the server's.
    explicit EntityIds(Tick lag) : m_lag(lag) {}

    /// Returns false while the frame has an id under a new name, and the machine that has the old name has not yet sent
    /// frames up to that tick.
    bool canResolve(const Frame& frame) const;
    /// Changes the game's ids to the recording's. Each machine's frames come in order.
    void resolve(Frame& frame);

private:
    /// One use of a game's id.
    struct Life {
        EntityId id;
        std::string name;
        std::string kind;
        Tick first = 0;
    };
    /// What one machine last had under a game's id.
    struct Copy {
        EntityId id = noEntity;
        std::string name{};
        std::string kind{};
        Tick goneAt = maxTick;
        Tick listedAt = 0;
    };
    struct Machine {
        Tick lastTick = -1;
        std::unordered_map<EntityId, Copy> copies;
        std::vector<EntityId> present; ///< May also list some that are gone.
    };

    /// Returns the entity that a machine means by an id that it has not had before; null if it is a new one.
    const Life* lifeMeantBy(const Entity& entity, Tick tick) const;
    const Life* lifeNamed(const Entity& entity) const;
    EntityId beginLife(const Entity& entity, Tick tick);
    EntityId idOn(const Machine& machine, EntityId gameId) const;

    Tick m_lag;
    std::unordered_map<EntityId, std::vector<Life>> m_lives; ///< By the game's id.
    std::map<std::string, Machine> m_machines;
    EntityId m_lastSpareId = firstSpareId - 1;

    static constexpr EntityId firstSpareId = 0x9000'0000;
};

} // namespace walkerscope::capturing
