#include "recordings/format/OpenChunk.h"

#include "recordings/format/Records.h"

namespace walkerscope {
namespace {

FieldScope scopeOf(EntityId entity)
{
    return entity == noEntity ? FieldScope::Machine : FieldScope::Entity;
}

void noteParent(EntityEntry& entry, int row, std::optional<EntityId> parent)
{
    if (!entry.parents.empty() && entry.parents.back().first == row)
        entry.parents.pop_back();
    if (parent && parent != (entry.parents.empty() ? noEntity : entry.parents.back().second))
        entry.parents.emplace_back(row, *parent);
}

void appendShapes(const std::vector<ShownShape>& shapes, EncodedNode& node)
{
    std::set<std::string_view> layers;
    for (const auto& [shape, ticks] : shapes) {
        if (!shape->layer.empty() && layers.size() < limits::layers)
            layers.insert(shape->layer);
    }
    node.directory.layers.assign(layers.begin(), layers.end());
    const std::size_t start = node.blocks.size();
    node.blocks += encodeShapes(shapes);
    node.directory.shapes = BlockRef::since(start, node.blocks);
}

} // namespace

void addExtraFields(const Frame& frame, FieldTable& fields)
{
    // Collect the fields first, so that a rejected frame adds none.
    std::vector<FieldInfo> added;
    std::set<std::tuple<std::string_view, FieldType, FieldScope>> seen;
    const FieldInfo* known = nullptr;
    const auto add = [&](const std::string& name, FieldType type, EntityId entity) {
        known = fields.findAfter(known, name, type, scopeOf(entity));
        if (known || !seen.emplace(name, type, scopeOf(entity)).second)
            return;
        checkLength(fields.size() + seen.size(), limits::listLength, "fields, watches and kinds of event");
        added.push_back({.name = name, .type = type, .scope = scopeOf(entity)});
    };
    for (const auto& [name, value] : frame.state.watches())
        add(name, typeOf(value), noEntity);
    for (const Entity& entity : frame.entities) {
        for (const auto& [name, value] : entity.state.watches())
            add(name, typeOf(value), entity.id);
    }
    for (const Event& event : frame.events)
        add(event.kind, FieldType::EventCount, event.entity);
    for (FieldInfo& field : added)
        fields.intern(std::move(field));
}

void OpenChunk::OpenEntity::list(int row, const Entity& entity)
{
    const EntityEntry& latest = renamed ? *renamed : entry;
    const bool isFirst = (entry.present & firstRows(row)) == 0;
    if (latest.name != entity.name || latest.team != entity.team || latest.kind != entity.kind) {
        EntityEntry& changed = isFirst ? entry : renamed.emplace();
        changed.name = entity.name;
        changed.team = entity.team;
        changed.kind = entity.kind;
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

OpenChunk::OpenChunk(std::string machine, Role role, int tickRate)
    : m_directory{.machine = std::move(machine), .role = role}, m_shapes(tickRate)
{
    m_entities[noEntity].entry.present = ~RowMask{0};
}

std::size_t OpenChunk::add(const Frame& frame, bool afterGap, const FieldTable& fields)
{
    const int row = rows();
    m_entities[noEntity].block.set(row, frame.state, FieldScope::Machine, fields);
    for (const EntityId id : frame.gone) {
        if (const auto known = m_entities.find(id); known != m_entities.end() && id != noEntity)
            known->second.remove(row);
    }
    for (const Entity& entity : frame.entities) {
        OpenEntity& open = m_entities[entity.id];
        open.list(row, entity);
        open.block.set(row, entity.state, FieldScope::Entity, fields);
    }
    if (!frame.since) {
        for (auto& [id, open] : m_entities) {
            if (id != noEntity && open.listedIn != row && hasRow(open.entry.present, row))
                open.remove(row);
        }
    }
    if (!frame.events.empty())
        addEvents(frame, fields);
    m_shots.push_back({frame.projectiles, frame.beams});
    const std::size_t ended = row == 0 ? m_shapes.beginChunk(frame.tick) : 0;
    m_shapes.follow(frame, afterGap);
    m_directory.ticks.push_back(frame.tick);
    return ended;
}

void OpenChunk::addEvents(const Frame& frame, const FieldTable& fields)
{
    Directory& chunk = m_directory;
    chunk.eventRows |= RowMask{1} << rows();
    for (const Event& event : frame.events) {
        const FieldId kind = fields.find(event.kind, FieldType::EventCount, scopeOf(event.entity))->id;
        m_entities[event.entity].block.countEvent(rows(), kind);
        const std::uint64_t counter = event.id.counter;
        chunk.firstCounter = chunk.eventCount++ == 0 ? counter : std::min(chunk.firstCounter, counter);
        chunk.lastCounter = std::max(chunk.lastCounter, counter);
    }
    m_events.push_back({.machine = frame.machine, .tick = frame.tick, .events = frame.events});
}

bool OpenChunk::addShots(const FieldTable& fields)
{
    if (m_entities.rbegin()->first >= firstShotEntity || !shotsCanBeEntities(m_shots))
        return false;
    State state;
    for (int row = 0; row < rows(); ++row) {
        for (const Projectile& shot : m_shots[row].projectiles) {
            OpenEntity& open = m_entities[firstShotEntity + shot.id];
            if (open.entry.present == 0)
                open.entry = entryOfShot(shot);
            open.entry.present |= RowMask{1} << row;
            noteParent(open.entry, row, shot.shooter);
            state.set(fields::body::position, shot.position);
            state.set(fields::body::velocity, shot.velocity);
            open.block.set(row, state, FieldScope::Entity, fields);
        }
        for (const Projectile& shot : m_shots[std::max(row - 1, 0)].projectiles) {
            if (OpenEntity& open = m_entities[firstShotEntity + shot.id]; !hasRow(open.entry.present, row))
                open.block.forget(row);
        }
    }
    return true;
}

void OpenChunk::encodeEntities(EncodedNode& node)
{
    node.directory.entities.reserve(m_entities.size());
    node.summaries.reserve(std::min<std::size_t>(m_entities.size(), 256) * builtinFieldCount);
    for (auto next = m_entities.begin(); next != m_entities.end();) {
        auto& [id, open] = *next;
        const std::size_t start = node.blocks.size();
        const std::size_t summaries = node.summaries.size();
        open.block.encode(id, node);
        // Shots are numerous and short-lived, and would make up most of every summary node.
        if (open.entry.isShot)
            node.summaries.resize(summaries);
        const RowMask present = open.entry.present & firstRows(node.directory.rows());
        if (present != 0 || node.blocks.size() > start) {
            EntityEntry& entry = node.directory.entities.emplace_back(present != 0 ? open.entry : EntityEntry());
            entry.id = id;
            entry.present = present;
            entry.block = BlockRef::since(start, node.blocks);
        }
        if (!hasRow(open.entry.present, chunkRows - 1) || open.entry.isShot) {
            next = m_entities.erase(next);
            continue;
        }
        const EntityId parent = open.entry.parentIn(chunkRows);
        if (open.renamed)
            open.entry = *std::exchange(open.renamed, std::nullopt);
        open.entry.present = ~RowMask{0};
        open.entry.parents.clear();
        noteParent(open.entry, 0, parent);
        open.listedIn = -1;
        ++next;
    }
}

EncodedNode OpenChunk::encode(const FieldTable& fields)
{
    const bool shotsAreEntities = addShots(fields);
    EncodedNode node{std::exchange(m_directory, {.machine = m_directory.machine, .role = m_directory.role})};
    encodeEntities(node);

    std::size_t start = node.blocks.size();
    if (!m_events.empty())
        node.blocks += compress(encodeFrames(m_events));
    node.directory.events = BlockRef::since(start, node.blocks);
    m_events.clear();

    start = node.blocks.size();
    encodeShots(m_shots, !shotsAreEntities, node.blocks);
    node.directory.shots = BlockRef::since(start, node.blocks);
    m_shots.clear();

    appendShapes(m_shapes.shapes(), node);
    node.listExtras(fields);
    return node;
}

} // namespace walkerscope
