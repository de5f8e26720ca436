#pragma once

#include "inspector/analysis/evidence/EntitySlice.h"

#include <map>
#include <span>
#include <unordered_map>

namespace walkerscope::analysis {

class Evidence;

/// An entity appears on a machine, or disappears from it.
struct PresenceChange {
    Tick tick;
    EntityId entity;
    bool appears;
    bool isSeen; ///< It happened at this tick, and not at some time before the machine's first frame or in a gap.
};

/// Finds when entities appear on one machine and disappear from it. Projectiles are left out.
class Presence {
public:
    /// Adds the changes in these rows of the machine's own slice. Call this with increasing ticks.
    void follow(const Evidence& evidence, const EntitySlice& own, RowMask rows, std::vector<PresenceChange>& changes);

private:
    std::vector<EntityId> m_present; ///< Sorted.
};

/// When the server has each entity.
class Lives {
public:
    struct Life {
        TickRange ticks; ///< Ends with maxTick while the server still has the entity.
        bool isBirthSeen = false;
        bool isDeathSeen = false;
        std::uint32_t ordinal = 0; ///< How many lives of its kind began before it.
    };

    explicit Lives(const Evidence& evidence) : m_evidence(evidence) {}

    /// Reads the server's frames up to the tick. Call this with increasing ticks.
    void followUpTo(Tick last);

    /// Returns the entity's lives, in order.
    std::span<const Life> of(EntityId entity) const;
    /// Returns the entity's last life that began at or before the tick; null if there is none.
    const Life* at(EntityId entity, Tick tick) const;
    /// Returns all changes so far, in order.
    const std::vector<PresenceChange>& changes() const { return m_changes; }

private:
    const Evidence& m_evidence;
    Presence m_presence;
    std::vector<PresenceChange> m_changes;
    std::unordered_map<EntityId, std::vector<Life>> m_lives;
    std::map<std::string, std::uint32_t, std::less<>> m_births; ///< By kind.
    Tick m_next = 0;
};

} // namespace walkerscope::analysis
