#include "inspector/analysis/evidence/lag/SpawnArrivals.h"

#include "inspector/analysis/evidence/Evidence.h"
#include "inspector/analysis/evidence/lag/LagLimits.h"
#include "protocol/model/CommonEvents.h"

namespace walkerscope::analysis {

bool isEverywhere(const Recording& recording, EntityId entity)
{
    const KindDeclaration* kind = recording.header().declarations.kind(kindName(recording.kindOf(entity)));
    return kind && kind->everywhere;
}

void SpawnArrivals::follow(const EntitySlice& own, RowMask rows, RowMask comparable,
                           std::vector<PresenceChange>& changes, Observations& observed)
{
    m_presence.follow(m_evidence, own, rows, changes);
    for (const PresenceChange& change : changes) {
        if (!change.appears)
            observed.removed.push_back(change);
        else if (m_firstCopy < launchOf(m_evidence.recording(), own.machine(), change.tick))
            m_firstCopy = change.tick;
        if (!change.isSeen || !hasRow(comparable, own.chunk().rowAt(change.tick)))
            continue;
        const Tick skew = m_evidence.allowedSkew();
        const Lives::Life* life = m_evidence.lives().at(change.entity, change.tick + (change.appears ? skew : 0));
        if (!life)
            continue;
        if (!change.appears) {
            const Tick deleted = life->ticks.last + 1;
            if (life->isDeathSeen && deleted <= change.tick + skew)
                observed.deliveries.push_back(
                    {{Sort::Despawn}, change.entity, deleted, deleted, change.tick, change.tick});
        } else if (const auto spawn = spawnOf(own.machine(), change, *life)) {
            observed.deliveries.push_back(*spawn);
            noteSpawn(change.entity, *life);
        }
    }
}

std::optional<Delivery> SpawnArrivals::spawnOf(MachineId machine, const PresenceChange& change,
                                               const Lives::Life& life) const
{
    const Recording& recording = m_evidence.recording();
    const Tick tick = change.tick;
    const Tick born = life.ticks.first;
    Delivery spawn{{Sort::Spawn}, change.entity, born, born, tick, tick};
    // Without the event, a log may show a copy long after it was made.
    if (m_evidence.isFromLogs() && !m_evidence.lastEvent(machine, change.entity, commonEvents.streamIn, {tick, tick}))
        spawn.waited = std::min(born, tick);
    if (isEverywhere(recording, change.entity)) {
        spawn.sent = std::max(born, m_firstCopy);
        return spawn;
    }
    spawn.doubt = Delivery::MayHaveStreamedIn;
    const bool wasThere =
        life.isBirthSeen && born >= m_firstCopy && covers(recording, machine, {std::min(born, tick), tick});
    return wasThere && tick - born <= m_evidence.ticksOf(lagLimits::longestBlock) ? std::optional(spawn) : std::nullopt;
}

void SpawnArrivals::noteSpawn(EntityId entity, const Lives::Life& life)
{
    const auto [entry, isFirst] = m_habits.try_emplace(std::string(m_evidence.recording().kindOf(entity)));
    Habit& habit = entry->second;
    if (!isFirst)
        habit.steadiness += life.ordinal == habit.lastOrdinal + 1 ? 1 : -1;
    habit.lastOrdinal = life.ordinal;
}

std::optional<Tick> SpawnArrivals::firstAwaitedIn(MachineId client, TickRange ticks) const
{
    const auto isSteady = [](const auto& habit) { return habit.second.steadiness >= 0; };
    if (std::ranges::none_of(m_habits, isSteady))
        return std::nullopt;
    const std::vector<PresenceChange>& changes = m_evidence.lives().changes();
    for (auto change = std::ranges::lower_bound(changes, ticks.first, {}, &PresenceChange::tick);
         change != changes.end() && change->tick <= ticks.last; ++change) {
        const auto habit =
            change->appears ? m_habits.find(m_evidence.recording().kindOf(change->entity)) : m_habits.end();
        if (habit == m_habits.end() || !isSteady(*habit))
            continue;
        // A server's log may show an entity only with its next sample, after the client has got it.
        const Recording::ChunkPtr chunk = m_evidence.recording().chunkAt(client, change->tick);
        const EntityEntry* copy = chunk ? chunk->entity(change->entity) : nullptr;
        if (!copy || !hasRow(copy->present, chunk->rowAt(change->tick)))
            return change->tick;
    }
    return std::nullopt;
}

} // namespace walkerscope::analysis
