#include "recordings/format/ChunkEncoder.h"

#include "recordings/format/Block.h"
#include "recordings/format/Records.h"
#include "recordings/format/ShotColumns.h"

#include <map>
#include <set>

namespace walkerscope {
namespace {

/// What an entity is from one row on.
struct Version {
    int row;
    const Entity* entity; ///< Null where it is gone.
};

/// One entity's part of a chunk's frames.
struct EntityRows {
    EntityEntry entry;
    std::vector<Version> versions;
    std::array<const State*, chunkRows> states{};
    std::map<FieldId, Column> extras;
};

using ChunkEntities = std::map<EntityId, EntityRows>;

void setText(Column& column, int row, const std::string& text)
{
    const auto found = std::ranges::find(column.texts, text);
    column.set(row, found - column.texts.begin());
    if (found == column.texts.end())
        column.texts.push_back(text);
}

FieldScope scopeOf(EntityId entity)
{
    return entity == noEntity ? FieldScope::Machine : FieldScope::Entity;
}

/// For the rows from `first` to before `end`.
void addState(EntityRows& rows, int first, int end, const State& state, EntityId entity, const FieldTable& fields)
{
    std::fill(rows.states.begin() + first, rows.states.begin() + end, &state);
    const RowMask mask = firstRows(end) & ~firstRows(first);
    rows.entry.present |= mask;
    const FieldInfo* field = nullptr;
    for (const auto& [name, value] : state.watches()) {
        field = fields.findAfter(field, name, typeOf(value), scopeOf(entity));
        Column& column = rows.extras[field->id];
        if (const auto* text = std::get_if<std::string>(&value))
            setText(column, first, *text);
        else
            column.set(first, bitsOf(value));
        column.known |= mask;
        std::fill(column.values.begin() + first + 1, column.values.begin() + end, column.values[first]);
    }
}

void noteParent(EntityEntry& entry, int row, EntityId parent)
{
    if (parent != (entry.parents.empty() ? noEntity : entry.parents.back().second))
        entry.parents.emplace_back(row, parent);
}

/// A version lasts until the next, or until a row in `wholeRows` does not list it.
void addVersions(EntityRows& rows, RowMask wholeRows, int rowCount, const FieldTable& fields)
{
    for (auto version = rows.versions.begin(); version != rows.versions.end(); ++version) {
        const auto [row, entity] = *version;
        const int end = std::min(version + 1 == rows.versions.end() ? rowCount : version[1].row,
                                 std::countr_zero(wholeRows & ~firstRows(row + 1)));
        if (!entity || end <= row)
            continue;
        if (rows.entry.present == 0)
            rows.entry = {.id = entity->id, .name = entity->name, .team = entity->team, .kind = entity->kind};
        noteParent(rows.entry, row, entity->parent);
        addState(rows, row, end, entity->state, entity->id, fields);
    }
}

/// False, and nothing is added, if the projectiles cannot be stored as entities.
bool addShots(std::span<const Frame* const> frames, ChunkEntities& entities)
{
    if (entities.rbegin()->first >= firstShotEntity || !shotsCanBeEntities(frames))
        return false;
    for (int row = 0; row < std::ssize(frames); ++row) {
        for (const Projectile& shot : frames[row]->projectiles) {
            EntityRows& rows = entities[firstShotEntity + shot.id];
            if (rows.entry.present == 0)
                rows.entry = entryOfShot(shot);
            rows.entry.present |= RowMask{1} << row;
            noteParent(rows.entry, row, shot.shooter);
            for (const auto& [field, value] :
                 {std::pair(fields::body::position, shot.position), {fields::body::velocity, shot.velocity}}) {
                rows.extras[field[0].id].set(row, toBits(value.x));
                rows.extras[field[1].id].set(row, toBits(value.y));
                rows.extras[field[2].id].set(row, toBits(value.z));
            }
        }
    }
    return true;
}

/// Their states are still to be added.
ChunkEntities sortIntoEntities(const ChunkSource& source, const FieldTable& fields)
{
    ChunkEntities entities;
    for (const Entity* entity : source.carried)
        entities[entity->id].versions.push_back({0, entity});
    for (int row = 0; row < std::ssize(source.frames); ++row) {
        const Frame& frame = *source.frames[row];
        addState(entities[noEntity], row, row + 1, frame.state, noEntity, fields);
        for (const EntityId id : frame.gone) {
            if (const auto known = entities.find(id); known != entities.end())
                known->second.versions.push_back({row, nullptr});
        }
        for (const Entity& entity : frame.entities())
            entities[entity.id].versions.push_back({row, &entity});
        for (const Event& event : frame.events) {
            const FieldId field = fields.find(event.kind, FieldType::EventCount, scopeOf(event.entity()))->id;
            Column& counts = entities[event.entity()].extras[field];
            counts.set(row, counts.knows(row) ? counts.values[row] + 1 : 1);
        }
    }
    return entities;
}

/// Writes one entity's columns. Most are constant and known in every row, and need never be gathered.
class EntityEncoder {
public:
    EntityEncoder(EntityRows& rows, EncodedNode& node)
        : m_entity(rows.entry), m_rows(rows), m_node(node), m_block(node.blocks, node.directory.rows()),
          m_allRows(firstRows(node.directory.rows()))
    {
        if (m_entity.present == 0 || m_entity.isShot)
            return;
        m_model = rows.states[std::countr_zero(m_entity.present)];
        std::array<Bits, builtinFieldCount> changed{}; // A local, so that the loop can be vectorised.
        const State* before = m_model;
        for (RowMask rest = m_entity.present; rest != 0; rest &= rest - 1) {
            const State& state = *rows.states[std::countr_zero(rest)];
            if (std::exchange(before, &state) == &state)
                continue;
            m_uniform = m_uniform && state.knowsTheSameAs(*m_model);
            for (FieldId id = 0; id < builtinFieldCount; ++id)
                changed[id] |= state.bits(id) ^ m_model->bits(id);
        }
        m_changed = changed;
    }

    void encode(const FieldTable& fields)
    {
        auto extra = m_rows.extras.begin();
        for (const BuiltinField& field : builtinFields()) {
            const bool added = m_model && addBuiltin(field);
            // A watch that has the name and type of one of the schema's fields is that field.
            if (extra != m_rows.extras.end() && extra->first == field.info.id) {
                if (!added)
                    add(field.info, extra->second);
                ++extra;
            }
        }
        for (; extra != m_rows.extras.end(); ++extra)
            add(fields[extra->first], extra->second);
    }

private:
    /// False if no row knows it.
    bool addBuiltin(const BuiltinField& field)
    {
        const auto& [info, layout] = field;
        if (m_uniform && !m_model->knows(info.id))
            return false;
        if (m_uniform && m_changed[info.id] == 0 && info.type != FieldType::Text) {
            m_block.addConstant(info.id, m_entity.present, m_model->bits(info.id));
            Summary summary = Summary::ofValue(m_model->bits(info.id), info.type);
            summary.flags |= m_entity.present != m_allRows ? Summary::hasUnknown : 0;
            m_node.summaries.push_back({m_entity.id, info.id, summary});
            return true;
        }
        Column column;
        column.known = m_uniform ? m_entity.present : rowsThatKnow(info.id);
        const FieldId id = info.id;
        for (RowMask rest = column.known; rest != 0; rest &= rest - 1) {
            const int row = std::countr_zero(rest);
            if (info.type == FieldType::Text)
                setText(column, row, m_rows.states[row]->text(layout.textSlot));
            else
                column.values[row] = m_rows.states[row]->bits(id);
        }
        if (column.known != 0)
            add(info, column);
        return column.known != 0;
    }

    RowMask rowsThatKnow(FieldId id) const
    {
        RowMask rows = 0;
        for (int row = 0; row < chunkRows; ++row)
            rows |= RowMask{m_rows.states[row] && m_rows.states[row]->knows(id)} << row;
        return rows;
    }

    void add(const FieldInfo& field, Column& column)
    {
        m_block.add(field.id, column, field.type);
        m_node.summaries.push_back({m_entity.id, field.id, Summary::of(column, m_allRows, field.type)});
    }

    const EntityEntry& m_entity;
    EntityRows& m_rows;
    EncodedNode& m_node;
    BlockWriter m_block;
    RowMask m_allRows;
    const State* m_model = nullptr; ///< The first row's.
    bool m_uniform = true;          ///< Every row knows the same fields.
    std::array<Bits, builtinFieldCount> m_changed{};
};

void appendEvents(std::span<const Frame* const> frames, EncodedNode& node)
{
    Directory& directory = node.directory;
    std::vector<Frame> parts;
    for (int row = 0; row < directory.rows(); ++row) {
        const Frame& frame = *frames[row];
        if (frame.events.empty())
            continue;
        directory.eventRows |= RowMask{1} << row;
        parts.push_back({.machine = frame.machine, .tick = frame.tick, .events = frame.events});
        for (const Event& event : frame.events) {
            const std::uint64_t counter = event.id.counter;
            directory.firstCounter = directory.eventCount++ == 0 ? counter : std::min(directory.firstCounter, counter);
            directory.lastCounter = std::max(directory.lastCounter, counter);
        }
    }
    const std::size_t start = node.blocks.size();
    if (!parts.empty())
        node.blocks += compress(encodeFrames(parts));
    directory.events = BlockRef::since(start, node.blocks);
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
    // A frame that is refused adds none.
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
    for (const Entity& entity : frame.entities()) {
        for (const auto& [name, value] : entity.state.watches())
            add(name, typeOf(value), entity.id);
    }
    for (const Event& event : frame.events)
        add(event.kind, FieldType::EventCount, event.entity());
    for (FieldInfo& field : added)
        fields.intern(std::move(field));
}

EncodedNode encodeChunk(const ChunkSource& source, const FieldTable& fields)
{
    const std::vector<const Frame*>& frames = source.frames;
    EncodedNode node{{.machine = frames[0]->machine, .role = frames[0]->role}};
    Directory& directory = node.directory;
    node.summaries.reserve(std::min<std::size_t>(frames[0]->entities().size() + 1, 256) * builtinFieldCount);
    RowMask wholeRows = 0;
    for (const Frame* frame : frames) {
        wholeRows |= RowMask{!frame->since} << directory.rows();
        directory.ticks.push_back(frame->tick);
    }
    ChunkEntities entities = sortIntoEntities(source, fields);
    const bool shotsAreEntities = addShots(frames, entities);
    directory.entities.reserve(entities.size());
    for (auto& [id, rows] : entities) {
        addVersions(rows, wholeRows, directory.rows(), fields);
        if (rows.entry.present == 0 && rows.extras.empty())
            continue;
        rows.entry.id = id;
        const std::size_t start = node.blocks.size();
        const std::size_t summaries = node.summaries.size();
        EntityEncoder(rows, node).encode(fields);
        // Shots are many and brief, and would make up most of every summary node.
        if (rows.entry.isShot)
            node.summaries.resize(summaries);
        rows.entry.block = BlockRef::since(start, node.blocks);
        directory.entities.push_back(std::move(rows.entry));
        rows.extras.clear();
    }
    appendEvents(frames, node);
    const std::size_t start = node.blocks.size();
    encodeShots(frames, !shotsAreEntities, node.blocks);
    directory.shots = BlockRef::since(start, node.blocks);
    appendShapes(source.shapes, node);
    listExtras(node, fields);
    return node;
}

void listExtras(EncodedNode& node, const FieldTable& fields)
{
    std::set<FieldId> used;
    for (const SummaryEntry& entry : node.summaries) {
        if (entry.field >= builtinFieldCount)
            used.insert(entry.field);
    }
    for (const FieldId id : used)
        node.directory.extras.push_back({id, fields[id].type, fields[id].scope, fields[id].name});
}

} // namespace walkerscope
