#include "inspector/analysis/evidence/Lives.h"

#include "inspector/analysis/evidence/Evidence.h"
#include "protocol/model/CommonEvents.h"

namespace walkerscope::analysis {

namespace {

std::vector<EntityId> presentIn(const Node& chunk, int row)
{
    std::vector<EntityId> present;
    present.reserve(chunk.entityCount());
    for (const EntityEntry& entity : chunk.entities()) {
        if (hasRow(entity.present, row) && !entity.isShot && entity.id != noEntity)
            present.push_back(entity.id);
    }
    return present;
}

} // namespace

void Presence::follow(const Evidence& evidence, const EntitySlice& own, RowMask rows,
                      std::vector<PresenceChange>& changes)
{
    if (rows == 0)
        return;
    const Node& chunk = own.chunk();
    const int first = *Rows(rows);
    std::vector<EntityId> present = presentIn(chunk, first);
    std::vector<EntityId> changedAtFirst;
    std::ranges::set_symmetric_difference(present, m_present, std::back_inserter(changedAtFirst));

    std::vector<std::tuple<int, EntityId, bool>> found;
    found.reserve(changedAtFirst.size());
    for (const EntityId entity : changedAtFirst)
        found.emplace_back(first, entity, std::ranges::binary_search(present, entity));
    for (const EntityEntry& entity : chunk.directory().listed) {
        const RowMask changing = entity.isShot || entity.id == noEntity ? 0 : entity.present ^ entity.present << 1;
        for (const int row : Rows(changing & rows & ~firstRows(first + 1)))
            found.emplace_back(row, entity.id, hasRow(entity.present, row));
    }
    m_present = found.size() == changedAtFirst.size() ? std::move(present) : presentIn(chunk, std::bit_width(rows) - 1);

    std::ranges::sort(found);
    for (const auto& [row, entity, appears] : found) {
        const Tick tick = own.tick(row);
        const bool isSeen =
            evidence.tickBefore(own, row) ||
            (!appears && evidence.lastEvent(own.machine(), entity, commonEvents.streamOut, {tick, tick}));
        changes.push_back({tick, entity, appears, isSeen});
    }
}

void Lives::followUpTo(Tick last)
{
    const Recording& recording = m_evidence.recording();
    const auto server = recording.server();
    if (!server)
        return;
    const TickRange ticks{m_next, std::min(last, recording.machines()[*server].ticks().last)};
    if (ticks.empty())
        return;
    m_next = ticks.last + 1;
    const std::size_t known = m_changes.size();
    recording.walk(*server, {.ticks = ticks, .visit = [&](const Recording::ChunkPtr& chunk) {
                                 m_presence.follow(m_evidence, m_evidence.sliceOf(chunk, *server, noEntity),
                                                   chunk->rowsIn(ticks), m_changes);
                                 return true;
                             }});
    for (const PresenceChange& change : std::span(m_changes).subspan(known)) {
        std::vector<Life>& lives = m_lives[change.entity];
        if (change.appears) {
            std::uint32_t& births = m_births[std::string(recording.kindOf(change.entity))];
            lives.push_back({.ticks = {change.tick, maxTick}, .isBirthSeen = change.isSeen, .ordinal = births++});
        } else {
            lives.back().ticks.last = change.tick - 1;
            lives.back().isDeathSeen = change.isSeen;
        }
    }
}

std::span<const Lives::Life> Lives::of(EntityId entity) const
{
    const auto lives = m_lives.find(entity);
    return lives == m_lives.end() ? std::span<const Life>() : lives->second;
}

const Lives::Life* Lives::at(EntityId entity, Tick tick) const
{
    const std::span<const Life> lives = of(entity);
    const auto after = std::ranges::upper_bound(lives, tick, {}, [](const Life& life) { return life.ticks.first; });
    return after == lives.begin() ? nullptr : &after[-1];
}

} // namespace walkerscope::analysis
