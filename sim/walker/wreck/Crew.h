#pragma once

#include "sim/walker/Tuning.h"
#include "sim/walker/replication/Replicated.h"

namespace walkerscope::sim {

/// A walker is a tree of entities, such as turrets, and its seats sit on them.
struct EntityTree {
    std::vector<int> seats;
    std::vector<EntityTree> children;
};

inline EntityTree buildEntityTree(const Tuning& tuning)
{
    EntityTree root{{driverSeat}};
    const auto attach = [&root](int seat, float depth) {
        EntityTree* entity = &root;
        for (long level = 0; level < std::lround(depth); ++level)
            entity = &entity->children.emplace_back();
        entity->seats.push_back(seat);
    };
    attach(commanderSeat, tuning.crew.commanderDepth);
    attach(gunnerSeat, tuning.crew.gunnerDepth);
    return root;
}

/// Returns the seats on an entity and on its descendants, down to `levels` below it.
inline std::vector<int> findSeats(const EntityTree& entity, long levels)
{
    std::vector<int> seats = entity.seats;
    if (levels > 0) {
        for (const EntityTree& child : entity.children)
            std::ranges::copy(findSeats(child, levels - 1), std::back_inserter(seats));
    }
    return seats;
}

} // namespace walkerscope::sim
