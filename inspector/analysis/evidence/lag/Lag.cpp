#include "inspector/analysis/evidence/lag/Lag.h"

#include "inspector/analysis/evidence/Evidence.h"
#include "inspector/analysis/evidence/lag/LagLimits.h"

namespace walkerscope::analysis {

Lag::Client::Client(const Evidence& evidence)
    : lag(evidence.recording().header().tickRate), spawns(evidence), values(evidence), bodies(evidence)
{
}

void Lag::follow(const EntitySlice& slice, RowMask rows, RowMask comparable)
{
    m_presenceChanges.clear();
    m_steps = {};
    if (!m_evidence.recording().server())
        return;
    Client& client = m_clients.try_emplace(slice.machine(), m_evidence).first->second;
    if (slice.entity() == noEntity) {
        client.spawns.follow(slice, rows, comparable, m_presenceChanges, client.observed);
        followSilences(slice, rows, client);
    } else {
        m_steps = client.bodies.follow(slice, comparable, client.observed);
        followSnapshots(slice, comparable, client);
    }
    client.values.follow(slice, comparable, client.observed);
}

/// Finds where a machine that reports at a steady rate reports nothing for seconds.
void Lag::followSilences(const EntitySlice& own, RowMask rows, Client& client) const
{
    // A rate is steady after this many frames, and a silence is this many times longer than any step between them.
    constexpr int fewestFrames = 8;
    constexpr Tick silenceFactor = 3;
    const Tick shortest = m_evidence.ticksOf(lagLimits::late);
    for (const int row : Rows(rows)) {
        const Tick tick = own.tick(row);
        const Tick before = std::exchange(client.lastFrame, tick);
        const Tick step = tick - before;
        if (before < 0 || (step > shortest && m_evidence.tickBefore(own, row) != before)) {
            client.steadyFrames = 0;
            client.longestStep = 0;
        } else if (step > shortest && step > silenceFactor * client.longestStep &&
                   client.steadyFrames >= fewestFrames && isSampledAt(own.machine(), before)) {
            client.observed.deliveries.push_back({{Sort::Silence}, noEntity, before, before, tick, tick});
        } else {
            ++client.steadyFrames;
            client.longestStep = std::max(client.longestStep, step);
        }
    }
}

/// Returns whether the machine has something at the tick that it reports even if it does not change.
bool Lag::isSampledAt(MachineId machine, Tick tick) const
{
    const Recording::ChunkPtr chunk = m_evidence.recording().chunkAt(machine, tick);
    return chunk && (!m_evidence.isFromLogs() || std::ranges::any_of(chunk->entities(), [&](const EntityEntry& entity) {
               return entity.id != noEntity && hasRow(entity.present, chunk->rowAt(tick)) &&
                      !m_evidence.isLoggedOnChange(machine, entity.id, tick);
           }));
}

void Lag::followSnapshots(const EntitySlice& slice, RowMask rows, const Client& client)
{
    const auto field = fields::net::snapshotTick;
    Tick newest = client.lastSnapshot;
    for (const int row : Rows(rows & m_evidence.backed(slice, field.id))) {
        if (const Tick snapshot = allTicks.clamp(*slice.get(field, row)); snapshot > newest) {
            Tick& known = m_snapshots[slice.tick(row)];
            known = std::max(known, snapshot);
            newest = snapshot;
        }
    }
}

/// Returns whether a record confirms the snapshot of some copy in the machine's frame at the tick.
bool Lag::showsSnapshot(MachineId machine, Tick tick) const
{
    const Recording::ChunkPtr chunk = m_evidence.recording().chunkAt(machine, tick);
    return chunk && std::ranges::any_of(chunk->entities(), [&](const EntityEntry& entity) {
               const EntitySlice& slice = m_evidence.sliceOf(chunk, machine, entity.id);
               return hasRow(m_evidence.backed(slice, fields::net::snapshotTick.id), chunk->rowAt(tick));
           });
}

void Lag::settleSnapshots(MachineId machine, Client& client)
{
    for (const auto& [tick, snapshot] : std::exchange(m_snapshots, {})) {
        const Tick before = client.lastSnapshot;
        if (snapshot <= before || snapshot > tick + m_evidence.allowedSkew())
            continue;
        client.lastSnapshot = snapshot;
        Delivery delivery{{Sort::Snapshot}, noEntity, snapshot, snapshot, tick, tick};
        // After a pause, the client has waited since the snapshot before, unless it had no copy to report one for.
        if (before >= 0 && snapshot - before > m_evidence.ticksOf(lagLimits::late) &&
            covers(m_evidence.recording(), machine, {before, tick}) && showsSnapshot(machine, tick - 1))
            delivery.sent = before;
        client.observed.deliveries.push_back(delivery);
    }
}

void Lag::settle(MachineId machine)
{
    const auto found = m_clients.find(machine);
    if (found == m_clients.end())
        return;
    Client& client = found->second;
    settleSnapshots(machine, client);
    std::vector<Delivery>& deliveries = client.observed.deliveries;
    std::ranges::sort(deliveries, {}, [](const Delivery& delivery) {
        return std::tuple(delivery.arrived, delivery.sent, delivery.sort, delivery.entity);
    });
    for (const Delivery& delivery : deliveries)
        client.lag.add(delivery);
    deliveries.clear();
    for (const PresenceChange& change : std::exchange(client.observed.removed, {})) {
        client.values.forget(change.entity, change.tick);
        client.bodies.forget(change.entity, change.tick);
    }
}

bool Lag::isAtRest(const EntitySlice& slice) const
{
    const auto found = m_clients.find(slice.machine());
    if (found == m_clients.end())
        return true;
    const Client& client = found->second;
    const auto snapshot = slice.constant(fields::net::snapshotTick.id);
    return (!snapshot || fromBits<Tick>(*snapshot) <= client.lastSnapshot) && client.bodies.isAtRest(slice) &&
           client.values.isAtRest(slice);
}

void Lag::carryOver(const Rest& rest)
{
    if (const auto found = m_clients.find(rest.machine); found != m_clients.end()) {
        found->second.bodies.carryOver(rest);
        found->second.values.carryOver(rest);
    }
}

void Lag::absorb(Lag& other)
{
    m_clients.merge(other.m_clients);
}

const ClientLag& Lag::of(MachineId client) const
{
    static const ClientLag unmeasured(1);
    const auto found = m_clients.find(client);
    return found == m_clients.end() ? unmeasured : found->second.lag;
}

std::optional<Tick> Lag::spawnsHeldSince(MachineId client, Tick tick) const
{
    const auto found = m_clients.find(client);
    if (found == m_clients.end())
        return std::nullopt;
    const ClientLag& lag = found->second.lag;
    const Tick heard = std::max(lag.newestReliableBy(tick), launchOf(m_evidence.recording(), client, tick) - 1);
    const auto due =
        found->second.spawns.firstAwaitedIn(client, {heard + 1, tick - m_evidence.ticksOf(lagLimits::late)});
    if (!due || tick - *due > m_evidence.ticksOf(lagLimits::timeout))
        return std::nullopt;
    return std::max(heard, *due - m_evidence.ticksOf(lagLimits::unseenBlock));
}

LinkReport Lag::reportOn(MachineId client) const
{
    const ClientLag& lag = of(client);
    LinkReport report{m_evidence.machineName(client), lag.lags(), lag.stalls(), {}, lag.deliveries()};
    if (const auto found = m_clients.find(client); found != m_clients.end()) {
        report.corrections = found->second.observed.corrections;
        report.predictions = found->second.observed.predictions;
    }
    std::ranges::sort(report.corrections, {}, [](const Correction& correction) {
        return std::tie(correction.tick, correction.entity, correction.field);
    });
    return report;
}

} // namespace walkerscope::analysis
