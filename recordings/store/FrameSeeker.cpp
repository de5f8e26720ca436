#include "recordings/store/FrameSeeker.h"

namespace walkerscope {
namespace {

/// Replaces the entities whose ids are in `changed` with `fresh`. All three are sorted.
void replaceEntities(std::vector<Entity>& entities, const std::vector<EntityId>& changed, std::vector<Entity> fresh)
{
    std::vector<Entity> added;
    auto firstRemoved = entities.end();
    auto old = entities.begin();
    auto next = fresh.begin();
    for (const EntityId id : changed) {
        if (old != entities.end() && old->id < id)
            old = std::ranges::lower_bound(old, entities.end(), id, {}, &Entity::id);
        const bool had = old != entities.end() && old->id == id;
        const bool has = next != fresh.end() && next->id == id;
        if (had && has) {
            *old++ = std::move(*next++);
        } else if (has) {
            added.push_back(std::move(*next++));
        } else if (had) {
            firstRemoved = std::min(firstRemoved, old);
            old++->id = noEntity;
        }
    }
    entities.erase(std::ranges::remove(firstRemoved, entities.end(), noEntity, &Entity::id).begin(), entities.end());

    // Merge from the back, so that only the entities after the first new one move.
    auto kept = std::ssize(entities);
    entities.resize(entities.size() + added.size());
    for (auto out = entities.rbegin(); !added.empty(); ++out) {
        if (kept > 0 && entities[kept - 1].id > added.back().id) {
            *out = std::move(entities[--kept]);
        } else {
            *out = std::move(added.back());
            added.pop_back();
        }
    }
}

} // namespace

std::vector<EntityId> FrameSeeker::changesUpTo(const Node& chunk, int row) const
{
    const std::vector<std::uint64_t> moved =
        restingDifferences(m_chunk->directory().restingEntities, chunk.directory().restingEntities);
    std::vector<EntityId> changed(moved.begin(), moved.end());
    for (const std::vector<EntityId>& listed : {m_chunk->directory().listedIds(), chunk.directory().listedIds()})
        std::ranges::inplace_merge(changed, changed.insert(changed.end(), listed.begin(), listed.end()));
    changed.erase(std::ranges::unique(changed).begin(), changed.end());
    // A chunk lists all that it creates, though most of that rests at once.
    if (m_chunk->directory().isCompressed() || chunk.directory().isCompressed()) {
        std::erase_if(changed, [&](EntityId id) {
            const EntityEntry* before = m_chunk->entity(id);
            const EntityEntry* now = chunk.entity(id);
            return before && now && chunk.isSame(*now, row, *m_chunk, *before, m_row);
        });
    }
    return changed;
}

const Frame* FrameSeeker::seek(const Recording& recording, MachineId machine, Tick tick)
{
    const Recording::ChunkPtr chunk = recording.chunkAt(machine, tick);
    if (!chunk)
        return nullptr;
    const Directory& directory = chunk->directory();
    const bool isSameRecording = m_recording == recording.identity() && m_revision == recording.revision();
    const bool keepsEntities = (!directory.restingEntities.empty() || directory.isCompressed()) && isSameRecording;
    const int row = chunk->rowAt(tick);
    // A log's frame holds for many ticks.
    if (isSameRecording && chunk == m_chunk && row == m_row)
        return &m_frame;
    try {
        const std::vector<EntityId> changed = keepsEntities ? changesUpTo(*chunk, row) : std::vector<EntityId>();
        FrameParts parts = m_parts;
        parts.among = keepsEntities ? &changed : nullptr;
        Frame fresh = std::move(chunk->frames(row, 1, parts).front());
        if (keepsEntities) {
            replaceEntities(m_frame.entities, changed, std::move(fresh.entities));
            fresh.entities = std::move(m_frame.entities);
        }
        m_frame = std::move(fresh);
    } catch (const Damaged&) {
        recording.noteDamage(machine, {chunk->ticks().front(), chunk->ticks().back()});
        return nullptr;
    }
    m_recording = recording.identity();
    m_revision = recording.revision();
    m_chunk = chunk;
    m_row = row;
    return &m_frame;
}

} // namespace walkerscope
