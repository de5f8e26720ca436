#pragma once

#include "inspector/analysis/evidence/lag/BodyArrivals.h"
#include "inspector/analysis/evidence/lag/SpawnArrivals.h"
#include "inspector/analysis/evidence/lag/ValueArrivals.h"

namespace walkerscope::analysis {

/// Measures each client's lag from a real game's recording: it finds when each change on the server reached the client.
class Lag {
public:
    explicit Lag(const Evidence& evidence) : m_evidence(evidence) {}

    /// Call this for each of a client's slices, in order, and in each chunk first for the machine's own. Copies and
    /// Lives must have been followed that far. Only the rows `comparable` are compared with the server.
    void follow(const EntitySlice& slice, RowMask rows, RowMask comparable);
    /// Takes in what follow() has found. Call this when all of the client's slices of a chunk have been followed.
    void settle(MachineId machine);
    /// Whether follow() would find nothing in a copy that has not changed since it was last followed.
    bool isAtRest(const EntitySlice& slice) const;
    /// Stands in for follow() on the slices of such a rest.
    void carryOver(const Rest& rest);
    /// Takes over the clients that another thread has followed. They cannot be followed further.
    void absorb(Lag& other);

    const ClientLag& of(MachineId client) const;
    /// Returns the tick since which no spawn or deletion has reached the client by `tick`, if one has been due for
    /// seconds. Its reliable channel may be blocked.
    std::optional<Tick> spawnsHeldSince(MachineId client, Tick tick) const;
    /// Returns what is known of the client's link so far.
    LinkReport reportOn(MachineId client) const;

    // The results of the last follow().
    /// For a machine's own slice: the entities that appeared and disappeared.
    const std::vector<PresenceChange>& presenceChanges() const { return m_presenceChanges; }
    const BodySteps& steps() const { return m_steps; }

private:
    struct Client {
        explicit Client(const Evidence& evidence);

        ClientLag lag;
        Observations observed;
        SpawnArrivals spawns;
        ValueArrivals values;
        BodyArrivals bodies;

        Tick lastSnapshot = -1;
        Tick lastFrame = -1;
        Tick longestStep = 0; ///< Between the frames since the last silence.
        int steadyFrames = 0;
    };

    void followSilences(const EntitySlice& own, RowMask rows, Client& client) const;
    bool isSampledAt(MachineId machine, Tick tick) const;
    void followSnapshots(const EntitySlice& slice, RowMask rows, const Client& client);
    bool showsSnapshot(MachineId machine, Tick tick) const;
    void settleSnapshots(MachineId machine, Client& client);

    const Evidence& m_evidence;
    std::map<MachineId, Client> m_clients;
    std::vector<PresenceChange> m_presenceChanges;
    BodySteps m_steps;
    std::map<Tick, Tick> m_snapshots; ///< In the current chunk: the newest snapshot that any copy has, by tick.
};

} // namespace walkerscope::analysis
