#include "recordings/format/writing/OpenChunk.h"

#include "protocol/base/ShortText.h"
#include "recordings/format/EventBlock.h"
#include "recordings/format/writing/CommonColumns.h"

namespace walkerscope {
namespace {

void noteParent(EntityEntry& entry, int row, std::optional<EntityId> parent)
{
    if (!entry.parents.empty() && entry.parents.back().first == row)
        entry.parents.pop_back();
    if (parent && parent != (entry.parents.empty() ? noEntity : entry.parents.back().second))
        entry.parents.emplace_back(row, *parent);
}

bool hasNamesOf(const EntityEntry& entry, const Entity& entity)
{
    return sameText(entry.name, entity.name) && sameText(entry.team, entity.team) && sameText(entry.kind, entity.kind);
}

bool isSameEntity(const EntityEntry& resting, const Entity& entity, const FieldTable& fields)
{
    return hasNamesOf(resting, entity) && resting.parentIn(0) == entity.parent &&
           isSameState({resting.block.inSet, resting.block.size}, entity.state, fields);
}

} // namespace

void OpenChunk::OpenEntity::list(int row, const Entity& entity)
{
    const EntityEntry& latest = renamed ? *renamed : entry;
    const bool isFirst = (entry.present & firstRows(row)) == 0;
    if (!hasNamesOf(latest, entity)) {
        EntityEntry& changed = isFirst ? entry : renamed.emplace();
        changed.name = entity.name;
        changed.team = entity.team;
        changed.kind = entity.kind;
        hasNewName = true;
    }
    entry.present |= ~RowMask{0} << row;
    noteParent(entry, row, entity.parent);
    listedIn = row;
}

void OpenChunk::OpenEntity::remove(int row)
{
    entry.present &= firstRows(row);
    noteParent(entry, row, std::nullopt);
    block.forget(row);
}

bool OpenChunk::OpenEntity::hasRested(ByteView stored, RowMask rows) const
{
    const bool hasSameParent =
        entry.parents.size() == (parentAtRest == noEntity ? 0 : 1) && entry.parentIn(0) == parentAtRest;
    return blockAtRest == stored && (entry.present & rows) == rows && hasSameParent && !hasNewName;
}

void OpenChunk::OpenEntity::carryOver()
{
    parentAtRest = entry.parentIn(chunkRows);
    hasNewName = renamed.has_value();
    if (renamed)
        entry = *std::exchange(renamed, std::nullopt);
    entry.present = ~RowMask{0};
    entry.parents.clear();
    noteParent(entry, 0, parentAtRest);
    listedIn = -1;
    if (restedChunks == 0)
        blockAtRest = block.restingBlock();
}

OpenChunk::OpenChunk(std::string machine, Role role, int tickRate)
    : m_directory{.machine = std::move(machine), .role = role}, m_shapes(tickRate)
{
    m_entities[noEntity].entry.present = ~RowMask{0};
}

bool OpenChunk::has(EntityId id) const
{
    const auto found = m_entities.find(id);
    if (found == m_entities.end())
        return findResting(m_resting.sets(), id) != nullptr;
    return hasRow(found->second.entry.present, rows());
}

OpenChunk::OpenEntity& OpenChunk::open(EntityId id, const FieldTable& fields)
{
    const auto [position, isNew] = m_entities.try_emplace(id);
    OpenEntity& entity = position->second;
    if (const RestingItem* item = isNew ? m_resting.wake(id) : nullptr) {
        // What has stirred once may do so again, and each new set is stored twice.
        constexpr int chunksAfterWaking = 3;
        entity.entry = *item->entity;
        entity.blockAtRest = restingBlockOf(item->bytes);
        entity.block.resume(*entity.blockAtRest, fields);
        entity.parentAtRest = entity.entry.parentIn(0);
        entity.chunksBeforeSet = chunksAfterWaking;
    }
    return entity;
}

std::size_t OpenChunk::addEntities(const Frame& frame, FrameColumns columns, const FieldTable& fields)
{
    const int row = rows();
    for (const EntityId id : frame.gone) {
        if (id != noEntity && has(id))
            open(id, fields).remove(row);
    }
    std::vector<EntityId> resting;
    for (const Entity& entity : frame.entities) {
        const FrameColumns watches = columns.first(entity.state.watches().size());
        columns = columns.subspan(watches.size());
        if (const RestingItem* item = m_resting.sets().empty() ? nullptr : findResting(m_resting.sets(), entity.id);
            item && isSameEntity(*item->entity, entity, fields)) {
            resting.push_back(entity.id);
            continue;
        }
        OpenEntity& changed = open(entity.id, fields);
        changed.list(row, entity);
        changed.block.set(row, entity.state, watches);
    }
    const std::size_t restingCount = resting.size();
    if (!frame.since)
        removeUnlisted(std::move(resting), fields);
    return restingCount;
}

void OpenChunk::removeUnlisted(std::vector<EntityId> resting, const FieldTable& fields)
{
    if (!std::ranges::is_sorted(resting))
        std::ranges::sort(resting);
    auto listed = resting.begin();
    for (const RestingItem* item : restingItems(m_resting.sets())) {
        while (listed != resting.end() && *listed < item->key)
            ++listed;
        if (listed == resting.end() || *listed != item->key)
            open(item->entity->id, fields);
    }
    const int row = rows();
    for (auto& [id, entity] : m_entities) {
        if (id != noEntity && entity.listedIn != row && hasRow(entity.entry.present, row))
            entity.remove(row);
    }
}

OpenChunk::Added OpenChunk::add(const Frame& frame, FrameColumns columns, bool afterGap, const FieldTable& fields)
{
    const int row = rows();
    const std::size_t ownWatches = frame.state.watches().size();
    m_entities.begin()->second.block.set(row, frame.state, columns.first(ownWatches));
    Added added{.restingEntities = addEntities(frame, columns.subspan(ownWatches), fields)};
    if (!frame.events.empty())
        addEvents(frame, columns.last(frame.events.size()), fields);
    m_shots.push_back({frame.projectiles, frame.beams});
    if (row == 0)
        added.endedShapes = m_shapes.beginChunk(frame.tick);
    m_shapes.follow(frame, afterGap, [this](EntityId id) { return has(id); });
    m_directory.ticks.push_back(frame.tick);
    return added;
}

void OpenChunk::addEvents(const Frame& frame, FrameColumns kinds, const FieldTable& fields)
{
    Directory& chunk = m_directory;
    chunk.eventRows |= RowMask{1} << rows();
    auto kind = kinds.begin();
    for (const Event& event : frame.events) {
        open(event.entity, fields).block.countEvent(rows(), *kind++);
        Event& kept = m_events.emplace_back(event);
        kept.id.machine = frame.machine;
        kept.tick = frame.tick;
        const std::uint64_t counter = event.id.counter;
        chunk.firstCounter = chunk.eventCount++ == 0 ? counter : std::min(chunk.firstCounter, counter);
        chunk.lastCounter = std::max(chunk.lastCounter, counter);
    }
}

bool OpenChunk::addShots()
{
    const auto hasShotsIds = [](const RestingRef& set) { return set.set->items().back().key >= firstShotEntity; };
    if (m_entities.rbegin()->first >= firstShotEntity || std::ranges::any_of(m_resting.sets(), hasShotsIds) ||
        !shotsCanBeEntities(m_shots))
        return false;
    State state;
    for (int row = 0; row < rows(); ++row) {
        for (const Projectile& shot : m_shots[row].projectiles) {
            OpenEntity& entity = m_entities[firstShotEntity + shot.id];
            if (entity.entry.present == 0)
                entity.entry = entryOfShot(shot);
            entity.entry.present |= RowMask{1} << row;
            noteParent(entity.entry, row, shot.shooter);
            state.set(fields::body::position, shot.position);
            state.set(fields::body::velocity, shot.velocity);
            entity.block.set(row, state, {});
        }
        for (const Projectile& shot : m_shots[std::max(row - 1, 0)].projectiles) {
            if (OpenEntity& entity = m_entities[firstShotEntity + shot.id]; !hasRow(entity.entry.present, row))
                entity.block.forget(row);
        }
    }
    return true;
}

std::vector<std::size_t> OpenChunk::encodeEntities(EncodedNode& node)
{
    Directory& chunk = node.directory;
    const RowMask allRows = firstRows(chunk.rows());
    std::vector<std::size_t> candidates;
    chunk.listed.reserve(m_entities.size());
    node.summaries.reserve(std::min<std::size_t>(m_entities.size(), 256) * builtinFieldCount);
    for (auto next = m_entities.begin(); next != m_entities.end();) {
        auto& [id, entity] = *next;
        const std::size_t start = node.blocks.size();
        const std::size_t summaries = node.summaries.size();
        entity.block.encode(id, node);
        // Shots are numerous and short-lived, and would make up most of every summary node.
        if (entity.entry.isShot)
            node.summaries.resize(summaries);
        else
            node.unsettled.push_back(id);

        const RowMask present = entity.entry.present & allRows;
        const bool rests = id != noEntity && entity.hasRested(ByteView(node.blocks).substr(start), allRows);
        entity.restedChunks = rests ? entity.restedChunks + 1 : 0;
        if (entity.restedChunks >= entity.chunksBeforeSet)
            candidates.push_back(chunk.listed.size());
        if (entity.blockAtRest && !hasRow(present, 0))
            chunk.departed.push_back(id);
        if (present != 0 || node.blocks.size() > start) {
            EntityEntry& entry = chunk.listed.emplace_back(present != 0 ? entity.entry : EntityEntry());
            entry.id = id;
            entry.present = present;
            entry.rests = rests;
            entry.block = BlockRef::since(start, node.blocks);
        }

        if (!hasRow(entity.entry.present, chunkRows - 1) || entity.entry.isShot) {
            next = m_entities.erase(next);
        } else {
            entity.carryOver();
            ++next;
        }
    }
    return candidates;
}

void OpenChunk::moveIntoSet(const std::vector<std::size_t>& indices, EncodedNode& node, const FieldTable& fields,
                            const SetOutput& output)
{
    std::vector<EntityEntry>& listed = node.directory.listed;
    std::vector<Bytes> stored;
    stored.reserve(indices.size());
    std::vector<RestingItem> items;
    for (const std::size_t index : indices) {
        const EntityEntry& entity = listed[index];
        stored.push_back(
            restingEntityBytes(entity, ByteView(node.blocks).substr(entity.block.start, entity.block.size)));
        items.push_back({entity.id, stored.back()});
    }
    if (!m_resting.regroup(std::move(items), fields, output))
        return;
    for (const std::size_t index : indices)
        m_entities.erase(listed[index].id);
    const auto hasMoved = [this](EntityId id) { return findResting(m_resting.sets().back(), id).has_value(); };
    std::erase_if(listed, [&](const EntityEntry& entity) { return hasMoved(entity.id); });
    std::erase_if(node.summaries, [&](const SummaryEntry& summary) { return hasMoved(summary.entity); });
    std::erase_if(node.unsettled, hasMoved);
}

EncodedNode OpenChunk::encode(const FieldTable& fields, const SetOutput& output)
{
    const bool shotsAreEntities = addShots();
    EncodedNode node{std::exchange(m_directory, {.machine = m_directory.machine, .role = m_directory.role})};
    const std::vector<std::size_t> candidates = encodeEntities(node);
    if (output)
        moveIntoSet(candidates, node, fields, output);
    node.directory.restingEntities = m_resting.sets();
    node.listExtras(fields);
    shareCommonColumns(node.directory, node.blocks);

    std::size_t start = node.blocks.size();
    node.blocks += encodeEvents(m_events, node.directory);
    node.directory.events = BlockRef::since(start, node.blocks);
    m_events.clear();

    start = node.blocks.size();
    encodeShots(m_shots, !shotsAreEntities, node.blocks);
    node.directory.shots = BlockRef::since(start, node.blocks);
    m_shots.clear();

    m_shapes.encode(node, fields, output);
    return node;
}

} // namespace walkerscope
