// The part of Node that puts a chunk's columns together into frames.

#include "recordings/format/Node.h"
#include "recordings/format/ShapeBlock.h"
#include "recordings/format/ShotColumns.h"

namespace walkerscope {

namespace {

/// Decodes a column's rows up to `rowEnd` in a form that is only good for comparing them: a text stays an index.
void decodeForComparing(const ColumnEntry& entry, const ColumnMap& map, int rowEnd, Column& column)
{
    const FieldType type = map.fields()[*map.storedField(entry.number)].type;
    const auto stored = map.stored(*map.storedField(entry.number));
    const auto own = std::ranges::find(stored, entry.number, &ColumnMap::Stored::number);
    entry.decode(column, type == FieldType::Text || own == stored.end() ? FieldType::Integer : own->type, rowEnd);
}

/// Returns a row's value: its bits, or its text.
std::pair<Bits, ByteView> comparableValue(const ColumnEntry& entry, const ColumnMap& map, int row)
{
    Bits bits = entry.constant;
    if (entry.order != 0) {
        Column column;
        decodeForComparing(entry, map, row + 1, column);
        bits = column.values[row];
    }
    if (entry.texts.empty())
        return {bits, {}};
    ByteReader texts(entry.texts);
    for (; bits > 0; --bits)
        texts.text();
    return {0, texts.text()};
}

} // namespace

/// Limits the memory of decoded frames, since a few bytes of constants can expand to gigabytes. A writer stays well
/// within the limit.
class Node::Allowance {
public:
    void spend(std::size_t bytes)
    {
        m_spent += bytes;
        if (m_spent > 4 * limits::decodedBytes)
            throw Damaged();
    }

private:
    std::size_t m_spent = 0;
};

void Node::fillStates(const EntityEntry& entity, ByteView ahead, int first, std::span<State* const> states,
                      Allowance& allowance) const
{
    const int end = first + static_cast<int>(states.size());
    const RowMask wanted = firstRows(end) & ~firstRows(first) & entity.present;
    const Bytes block = readValues(entity, ahead);
    BlockReader reader(block, m_directory.rows(), commonOf(entity));
    Column column;
    for (ColumnEntry entry; reader.next(entry);) {
        const FieldInfo* field = m_source.map.field(entry.number);
        if (!field || field->type == FieldType::EventCount || (entry.known & wanted) == 0)
            continue;
        const bool plain = field->id < builtinFieldCount && field->type != FieldType::Text;
        if (!plain || entry.order > 0)
            entry.decode(column, field->type, end, first);
        for (RowMask rows = entry.known & wanted; rows != 0; rows &= rows - 1) {
            const int row = std::countr_zero(rows);
            State& state = *states[row - first];
            if (plain) {
                state.setBits(field->id, entry.order > 0 ? column.values[row] : entry.constant);
            } else if (field->id < builtinFieldCount) {
                const std::string& text = column.texts[column.values[row]];
                allowance.spend(text.size());
                state.set(TextField{field->id, builtinFields()[field->id].layout.textSlot}, text);
            } else {
                Value value = *column.value(row, *field);
                const auto* text = std::get_if<std::string>(&value);
                allowance.spend(sizeof(NamedValue) + field->name.size() + (text ? text->size() : 0));
                if (constexpr std::size_t usualWatches = 8; state.watches().empty())
                    state.watches().reserve(usualWatches);
                state.watches().add(field->name, std::move(value));
            }
        }
    }
}

bool Node::nextValue(BlockReader& block, RowMask rows, ColumnEntry& entry) const
{
    while (block.next(entry)) {
        const auto field = m_source.map.storedField(entry.number);
        if ((entry.known & rows) != 0 && field && m_source.map.fields()[*field].type != FieldType::EventCount)
            return true;
    }
    return false;
}

bool Node::isSteady(const EntityEntry& entity, RowMask rows) const
{
    const auto bytes = inMemory(entity.block);
    const bool changesParent = !entity.parents.empty() && entity.parents.back().first > std::countr_zero(rows);
    if (!bytes || entity.isShot || (rows & ~entity.present) != 0 || changesParent)
        return false;
    BlockReader block(*bytes, m_directory.rows(), commonOf(entity));
    for (ColumnEntry entry; nextValue(block, rows, entry);) {
        if ((rows & ~entry.known) != 0)
            return false;
        if (entry.order == 0)
            continue;
        Column column;
        decodeForComparing(entry, m_source.map, std::bit_width(rows), column);
        const std::span values = std::span(column.values).first(std::bit_width(rows)).subspan(std::countr_zero(rows));
        if (std::ranges::count(values, values.front()) != std::ssize(values))
            return false;
    }
    return true;
}

bool Node::isSame(const EntityEntry& entity, int row, const Node& otherChunk, const EntityEntry& other,
                  int otherRow) const
{
    const auto bytes = inMemory(entity.block);
    const auto otherBytes = otherChunk.inMemory(other.block);
    if (!bytes || !otherBytes || entity.isShot || !hasRow(entity.present, row) || !hasRow(other.present, otherRow) ||
        entity.parentIn(row) != other.parentIn(otherRow) ||
        std::tie(entity.name, entity.team, entity.kind) != std::tie(other.name, other.team, other.kind))
        return false;
    BlockReader block(*bytes, m_directory.rows(), commonOf(entity));
    BlockReader otherBlock(*otherBytes, otherChunk.m_directory.rows(), otherChunk.commonOf(other));
    ColumnEntry theirs;
    for (ColumnEntry ours; nextValue(block, RowMask{1} << row, ours);) {
        if (!nextValue(otherBlock, RowMask{1} << otherRow, theirs) || ours.number != theirs.number ||
            comparableValue(ours, m_source.map, row) != comparableValue(theirs, m_source.map, otherRow))
            return false;
    }
    return !nextValue(otherBlock, RowMask{1} << otherRow, theirs);
}

int Node::rowsAtOnce(FrameParts parts) const
{
    constexpr std::size_t entitiesAtOnce = 8192; // In all the frames together.
    const std::size_t count = std::min(entityCount(), parts.among ? parts.among->size() : SIZE_MAX);
    return static_cast<int>(std::clamp<std::size_t>(entitiesAtOnce / (count + 1), 1, chunkRows));
}

/// Returns the entries of the machine and of the wanted entities that it has in some of the rows, sorted by id.
std::vector<const EntityEntry*> Node::entitiesIn(RowMask rows, FrameParts parts) const
{
    const std::vector<EntityId> one(parts.only ? 1 : 0, parts.only.value_or(noEntity));
    const std::vector<EntityId>* among = parts.only ? &one : parts.among;
    std::vector<const EntityEntry*> wanted;
    const auto add = [&](const EntityEntry* entry) {
        if (entry && (entry->present & rows) != 0)
            wanted.push_back(entry);
    };
    if (among && among->size() <= entityCount()) {
        if (among->empty() || among->front() != noEntity)
            add(m_directory.findListed(noEntity));
        for (const EntityId id : *among)
            add(entity(id));
        return wanted;
    }
    for (const EntityEntry& entry : entities()) {
        if (!among || entry.id == noEntity || std::ranges::binary_search(*among, entry.id))
            add(&entry);
    }
    return wanted;
}

void Node::addEntities(int first, std::span<Frame> frames, FrameParts parts) const
{
    const int count = static_cast<int>(frames.size());
    const std::vector<const EntityEntry*> wanted = entitiesIn(firstRows(count) << first, parts);
    Allowance allowance;
    allowance.spend(count * m_directory.machine.size());
    for (const EntityEntry* entry : wanted) {
        const EntityEntry& entity = *entry;
        allowance.spend(std::popcount(entity.present >> first & firstRows(count)) *
                        (sizeof(Entity) + entity.name.size() + entity.team.size() + entity.kind.size()));
    }
    for (int i = 0; i < count; ++i) {
        const std::size_t present = std::ranges::count_if(
            wanted, [&](const EntityEntry* entity) { return hasRow(entity->present, first + i) && !entity->isShot; });
        if (present > limits::entitiesInFrame + 1)
            throw Damaged();
        frames[i].entities.reserve(present);
    }
    const Bytes ahead = readAhead(wanted);
    std::vector<State*> states(count);
    for (const EntityEntry* each : wanted) {
        const EntityEntry& entry = *each;
        const std::string& name = m_source.entities.nameOf(entry.id, entry.name);
        for (int i = 0; i < count; ++i) {
            if (entry.id == noEntity) {
                states[i] = &frames[i].state;
            } else if (hasRow(entry.present, first + i)) {
                Entity& entity = frames[i].entities.emplace_back();
                entity.id = entry.id;
                entity.name = name;
                entity.team = entry.team;
                entity.kind = entry.kind;
                entity.parent = entry.parentIn(first + i);
                states[i] = &entity.state;
            }
        }
        fillStates(entry, ahead, first, states, allowance);
        for (int i = 0; i < count && entry.isShot && entry.id != noEntity; ++i) {
            if (!hasRow(entry.present, first + i))
                continue;
            frames[i].projectiles.push_back(shotOf(frames[i].entities.back()));
            if (!parts.shotsAsEntitiesToo)
                frames[i].entities.pop_back();
        }
    }
}

std::vector<Frame> Node::frames(int first, int count, FrameParts parts) const
{
    std::vector<Frame> frames(count);
    for (int i = 0; i < count; ++i) {
        frames[i].machine = m_directory.machine;
        frames[i].tick = ticks()[first + i];
        frames[i].role = m_directory.role;
    }
    addEntities(first, frames, parts);
    const auto frameOf = [&frames](Tick tick) {
        const auto frame = std::ranges::lower_bound(frames, tick, {}, &Frame::tick);
        return frame != frames.end() && frame->tick == tick ? &*frame : nullptr;
    };
    if (parts.only)
        return frames;
    if ((m_directory.eventRows >> first & firstRows(count)) != 0) {
        for (const Event& event : events()) {
            if (Frame* frame = frameOf(event.tick))
                frame->events.push_back(event);
        }
    }
    decodeShots(read(m_directory.shots), m_directory.rows(), first, frames);
    if (parts.shapes) {
        // A shape in a set came with a frame of an earlier chunk.
        decodeShapes(
            read(m_directory.shapes), m_directory.version, {},
            [&](TickRange ticks) { return frameOf(ticks.first) != nullptr; },
            [&](DebugShape&& shape, TickRange ticks) { frameOf(ticks.first)->shapes.push_back(std::move(shape)); });
    }
    return frames;
}

} // namespace walkerscope
