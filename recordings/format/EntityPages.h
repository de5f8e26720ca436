#pragma once

#include "protocol/base/EntityId.h"
#include "protocol/base/Tick.h"

#include <memory>
#include <string>
#include <vector>

namespace walkerscope {

struct EntityInfo {
    EntityId id = noEntity;
    std::string name;
    std::string team;
    std::string kind{};  ///< Empty for the default kind.
    bool isShot = false; ///< One of the frames' projectiles, which commands leave out unless they are asked for it.
    /// From the first to the last frame in which any machine has it. A file of version 1 does not tell.
    TickRange ticks = allTicks;
};

/// Gives a pointer an object of its own, to be changed. Other threads may hold the old one.
template <typename Shared>
Shared& unshared(std::shared_ptr<Shared>& pointer)
{
    // Taking one more reference, and dropping it, orders this after the last use by a thread that has let go.
    if (std::shared_ptr(pointer).use_count() > 2)
        pointer = std::make_shared<Shared>(*pointer);
    return *pointer;
}

/// All entities that have ever lived, by rising id. A copy shares the pages, so that a snapshot of a growing recording
/// costs what has changed, and a reader sees by the pointers which pages those are.
class EntityPages {
public:
    using Page = std::vector<EntityInfo>;

    /// Adds it, or lengthens the life of the one that has its id.
    void learn(EntityInfo entity);
    const std::vector<std::shared_ptr<Page>>& pages() const { return m_pages; }
    std::vector<EntityInfo> all() const;
    std::size_t count() const;

private:
    std::vector<std::shared_ptr<Page>> m_pages; ///< None is empty.
};

} // namespace walkerscope
