#pragma once

#include "inspector/analysis/evidence/lag/Observations.h"

namespace walkerscope::analysis {

/// Matches the copies that one client makes and removes with the server's spawns and deletions.
class SpawnArrivals {
public:
    explicit SpawnArrivals(const Evidence& evidence) : m_evidence(evidence) {}

    /// Takes the machine's own slice, and adds the entities that appear and disappear in its `rows` to `changes`.
    void follow(const EntitySlice& own, RowMask rows, RowMask comparable, std::vector<PresenceChange>& changes,
                Observations& observed);
    /// Returns when the server first made something in the ticks that the client did not get at once, of a kind that
    /// it gets one after another.
    std::optional<Tick> firstAwaitedIn(MachineId client, TickRange ticks) const;

private:
    struct Habit {
        std::uint32_t lastOrdinal = 0;
        /// How many of its spawns came right after the one before on the server, less those that did not.
        int steadiness = 0;
    };

    std::optional<Delivery> spawnOf(MachineId machine, const PresenceChange& change, const Lives::Life& life) const;
    void noteSpawn(EntityId entity, const Lives::Life& life);

    const Evidence& m_evidence;
    Presence m_presence;
    Tick m_firstCopy = -1; ///< When it made its first copy since it was launched. It may not be connected before.
    std::map<std::string, Habit, std::less<>> m_habits; ///< By kind.
};

/// Returns whether the profile says that every client should have this entity.
bool isEverywhere(const Recording& recording, EntityId entity);

} // namespace walkerscope::analysis
