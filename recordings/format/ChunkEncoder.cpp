#include "recordings/format/ChunkEncoder.h"

#include "recordings/format/Block.h"
#include "recordings/format/Records.h"
#include "recordings/format/ShotColumns.h"

#include <map>
#include <set>

namespace walkerscope {
namespace {

/// One entity's part of a chunk's frames.
struct EntityRows {
    const Entity* entity = nullptr;
    std::array<const State*, chunkRows> states{};
    std::map<FieldId, Column> extras;
};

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

void addState(EntityRows& rows, int row, const State& state, EntityId entity, const FieldTable& fields)
{
    rows.states[row] = &state;
    for (const auto& [name, value] : state.watches()) {
        Column& column = rows.extras[fields.find(name, typeOf(value), scopeOf(entity))->id];
        if (const auto* text = std::get_if<std::string>(&value))
            setText(column, row, *text);
        else
            column.set(row, bitsOf(value));
    }
}

std::map<EntityId, EntityRows> sortIntoEntities(std::span<const Frame* const> frames, const FieldTable& fields)
{
    std::map<EntityId, EntityRows> entities;
    for (int row = 0; row < std::ssize(frames); ++row) {
        const Frame& frame = *frames[row];
        addState(entities[noEntity], row, frame.state, noEntity, fields);
        for (const Entity& entity : frame.entities()) {
            EntityRows& rows = entities[entity.id];
            rows.entity = rows.entity ? rows.entity : &entity;
            addState(rows, row, entity.state, entity.id, fields);
        }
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
    EntityEncoder(const EntityEntry& entity, EntityRows& rows, EncodedNode& node)
        : m_entity(entity), m_rows(rows), m_node(node), m_block(node.blocks, node.directory.rows()),
          m_allRows(firstRows(node.directory.rows()))
    {
        if (entity.present == 0)
            return;
        m_model = rows.states[std::countr_zero(entity.present)];
        std::array<Bits, builtinFieldCount> changed{}; // A local, so that the loop can be vectorised.
        for (RowMask rest = entity.present; rest != 0; rest &= rest - 1) {
            const State& state = *rows.states[std::countr_zero(rest)];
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

} // namespace

void addExtraFields(const Frame& frame, FieldTable& fields)
{
    const auto add = [&fields](const std::string& name, FieldType type, EntityId entity) {
        if (fields.find(name, type, scopeOf(entity)))
            return;
        checkLength(fields.size() + 1, limits::listLength, "fields, watches and kinds of event");
        fields.intern({.name = name, .type = type, .scope = scopeOf(entity)});
    };
    for (const auto& [name, value] : frame.state.watches())
        add(name, typeOf(value), noEntity);
    for (const Entity& entity : frame.entities()) {
        for (const auto& [name, value] : entity.state.watches())
            add(name, typeOf(value), entity.id);
    }
    for (const Event& event : frame.events)
        add(event.kind, FieldType::EventCount, event.entity());
}

EncodedNode encodeChunk(std::span<const Frame* const> frames, const FieldTable& fields)
{
    EncodedNode node{{.machine = frames[0]->machine, .role = frames[0]->role}};
    Directory& directory = node.directory;
    node.summaries.reserve((frames[0]->entities().size() + 1) * builtinFieldCount);
    for (const Frame* frame : frames)
        directory.ticks.push_back(frame->tick);
    for (auto& [id, rows] : sortIntoEntities(frames, fields)) {
        EntityEntry entity{id, rows.entity ? rows.entity->name : "", rows.entity ? rows.entity->team : ""};
        entity.kind = rows.entity ? rows.entity->kind : "";
        for (int row = 0; row < directory.rows(); ++row)
            entity.present |= RowMask{rows.states[row] != nullptr} << row;
        const std::size_t start = node.blocks.size();
        EntityEncoder(entity, rows, node).encode(fields);
        entity.block = BlockRef::since(start, node.blocks);
        directory.entities.push_back(std::move(entity));
    }
    appendEvents(frames, node);
    const std::size_t start = node.blocks.size();
    encodeShots(frames, node.blocks);
    directory.shots = BlockRef::since(start, node.blocks);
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
