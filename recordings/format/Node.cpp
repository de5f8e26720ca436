#include "recordings/format/Node.h"

#include "recordings/format/Records.h"
#include "recordings/format/ShapeBlock.h"
#include "recordings/format/ShotColumns.h"

namespace walkerscope {
namespace {

/// Enough for most directories, so that one read finds both the length and the rest.
constexpr std::size_t firstRead = 1024;

std::vector<Summary> readSummaries(ByteView block, int rows, ColumnMap::Stored stored)
{
    std::vector<Summary> summaries(rows, {.flags = Summary::hasUnknown});
    constexpr std::array parts{&Summary::min, &Summary::max, &Summary::flags};
    BlockReader reader(block, rows);
    Column column;
    for (ColumnEntry entry; reader.next(entry) && entry.number / summaryColumns <= stored.number;) {
        if (entry.number / summaryColumns != stored.number)
            continue;
        const auto part = parts[entry.number % summaryColumns];
        const bool plain = part == &Summary::flags || stored.type == FieldType::Text;
        entry.decode(column, plain ? FieldType::Integer : stored.type);
        for (int row = 0; row < rows; ++row) {
            if (column.knows(row))
                summaries[row].*part = column.values[row];
        }
    }
    return summaries;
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

Columns::Columns(Bytes block, int rows, const ColumnMap& map)
    : m_block(std::make_unique<const Bytes>(std::move(block))), m_map(&map)
{
    m_entries.reserve(std::min<std::size_t>(m_block->size() / 2, builtinFieldCount));
    BlockReader reader(*m_block, rows);
    for (ColumnEntry entry; reader.next(entry);)
        m_entries.push_back(entry);
}

const ColumnEntry* Columns::entry(FieldId field) const
{
    const auto number = m_map->number(field);
    const auto found =
        number ? std::ranges::lower_bound(m_entries, *number, {}, &ColumnEntry::number) : m_entries.end();
    return found != m_entries.end() && found->number == number ? &*found : nullptr;
}

void Columns::decode(FieldId field, Column& column) const
{
    if (const ColumnEntry* found = entry(field)) {
        found->decode(column, m_map->fields()[field].type);
    } else {
        column.known = 0;
        column.constant = true;
    }
}

Column Columns::operator[](FieldId field) const
{
    Column column;
    decode(field, column);
    return column;
}

Node::Node(const Storage& storage, const NodeRef& reference, ColumnMap& map, const EntityTable& entities,
           std::optional<EntityId> only)
    : m_storage(storage), m_payloadOffset(reference.offset + recordHeadSize), m_unwritten(reference.unwritten),
      m_map(map), m_entities(entities)
{
    if (m_unwritten) {
        m_directory = decodeDirectory(*m_unwritten, only);
    } else {
        Bytes start = storage.read(m_payloadOffset, firstRead);
        if (const std::size_t end = directoryEnd(start); end > start.size())
            start = storage.read(m_payloadOffset, std::min<std::uint64_t>(end, storage.size()));
        m_directory = decodeDirectory(start, only);
    }
    if (m_directory.level != reference.level || m_directory.reference(0).ticks != reference.ticks)
        throw Damaged();
    map.add(m_directory.extras);
}

Bytes Node::read(const BlockRef& block, ByteView ahead) const
{
    if (block.size == 0)
        return {};
    if (block.inlined)
        return m_directory.inlinedBlocks.substr(block.start, block.size);
    const std::uint64_t start = m_directory.blocksStart + block.start;
    Bytes bytes = [&] {
        if (block.start + block.size <= ahead.size())
            return Bytes(ahead.substr(block.start, block.size));
        if (m_unwritten)
            return m_unwritten->substr(start, block.size);
        return m_storage.read(m_payloadOffset + start, block.size);
    }();
    if (static_cast<std::uint32_t>(checksum(bytes)) != block.checksum)
        throw Damaged();
    return bytes;
}

/// Reads the entities' blocks together, since one system call costs less than one for each block.
Bytes Node::readAhead(std::span<const EntityEntry* const> entities) const
{
    constexpr std::uint64_t mostBytes = 1 << 20;
    std::uint64_t end = 0;
    for (const EntityEntry* entity : entities)
        end = std::max(end, entity->block.inlined ? 0 : entity->block.start + entity->block.size);
    if (m_unwritten || entities.size() <= 2)
        return {};
    return m_storage.read(m_payloadOffset + m_directory.blocksStart, std::min(end, mostBytes));
}

Bytes Node::readBlockOf(EntityId entity) const
{
    const EntityEntry* entry = m_directory.entity(entity);
    if (!entry)
        return {};
    return m_directory.level == 0 ? m_map.joined(read(entry->block), m_directory.rows()) : read(entry->block);
}

int Node::rowAt(Tick tick) const
{
    return static_cast<int>(std::ranges::upper_bound(ticks(), tick) - ticks().begin()) - 1;
}

RowMask Node::rowsIn(TickRange range) const
{
    return firstRows(rowAt(range.last) + 1) & ~firstRows(rowAt(range.first - 1) + 1);
}

Columns Node::columns(EntityId entity) const
{
    return {readBlockOf(entity), m_directory.rows(), m_map};
}

Column Node::column(EntityId entity, FieldId field) const
{
    Column column;
    const auto number = m_map.number(field);
    if (!number)
        return column;
    const Bytes block = readBlockOf(entity);
    BlockReader reader(block, m_directory.rows());
    for (ColumnEntry entry; reader.next(entry) && entry.number <= *number;) {
        if (entry.number == *number)
            entry.decode(column, m_map.fields()[field].type);
    }
    return column;
}

std::vector<Summary> Node::summaries(EntityId entity, FieldId field) const
{
    const auto columns = m_map.stored(field);
    const Bytes block = columns.empty() ? Bytes() : readBlockOf(entity);
    if (columns.size() <= 1)
        return readSummaries(block, m_directory.rows(), columns.empty() ? ColumnMap::Stored() : columns.front());
    std::vector<Summary> summaries(m_directory.rows());
    std::vector<bool> whollyKnown(m_directory.rows());
    for (const ColumnMap::Stored& column : columns) {
        const std::vector<Summary> parts = readSummaries(block, m_directory.rows(), column);
        for (int row = 0; row < m_directory.rows(); ++row) {
            summaries[row].merge(m_map.converted(parts[row], column, field), m_map.fields()[field].type);
            whollyKnown[row] = whollyKnown[row] || !parts[row].has(Summary::hasUnknown);
            summaries[row].flags &= whollyKnown[row] ? ~Summary::hasUnknown : ~std::uint64_t{0};
        }
    }
    return summaries;
}

void Node::noteFieldsOf(const EntityEntry& entity, std::vector<bool>& known) const
{
    const Bytes block = read(entity.block);
    BlockReader reader(block, m_directory.rows());
    known.resize(m_map.fields().size());
    for (ColumnEntry entry; reader.next(entry);) {
        if (const auto field = m_map.storedField(entry.number / (m_directory.level == 0 ? 1 : summaryColumns)))
            known[*field] = true;
    }
}

std::vector<DebugShape> Node::shapesAt(Tick tick) const
{
    std::vector<DebugShape> shapes;
    decodeShapes(
        read(m_directory.shapes), [tick](TickRange ticks) { return ticks.contains(tick); },
        [&](DebugShape&& shape, TickRange) { shapes.push_back(std::move(shape)); });
    return shapes;
}

const std::vector<Event>& Node::events() const
{
    if (m_events)
        return *m_events;
    std::vector<Event> events;
    if (m_directory.events.size > 0) {
        const Bytes message = decompress(read(m_directory.events));
        try {
            for (Frame& part : decodeFrames(message))
                std::ranges::move(part.events, std::back_inserter(events));
        } catch (const Error&) {
            throw Damaged();
        }
    }
    return m_events.emplace(std::move(events));
}

void Node::fillStates(const EntityEntry& entity, ByteView ahead, int first, std::span<State* const> states,
                      Allowance& allowance) const
{
    const int end = first + static_cast<int>(states.size());
    const RowMask wanted = firstRows(end) & ~firstRows(first) & entity.present;
    const Bytes block = m_map.joined(read(entity.block, ahead), m_directory.rows());
    BlockReader reader(block, m_directory.rows());
    Column column;
    for (ColumnEntry entry; reader.next(entry);) {
        const FieldInfo* field = m_map.field(entry.number);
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
                state.watches().add(field->name, std::move(value));
            }
        }
    }
}

int Node::rowsAtOnce() const
{
    constexpr std::size_t entitiesAtOnce = 8192; // In all the frames together.
    return static_cast<int>(std::clamp<std::size_t>(entitiesAtOnce / (m_directory.entities.size() + 1), 1, chunkRows));
}

void Node::addEntities(int first, std::span<Frame> frames, FrameParts parts) const
{
    const int count = static_cast<int>(frames.size());
    std::vector<const EntityEntry*> wanted;
    for (const EntityEntry& entity : m_directory.entities) {
        if ((entity.present >> first & firstRows(count)) != 0 &&
            (entity.id == noEntity || parts.only.value_or(entity.id) == entity.id))
            wanted.push_back(&entity);
    }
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
        const std::string& name = m_entities.nameOf(entry.id, entry.name);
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
        decodeShapes(
            read(m_directory.shapes), [&](TickRange ticks) { return frameOf(ticks.first) != nullptr; },
            [&](DebugShape&& shape, TickRange ticks) { frameOf(ticks.first)->shapes.push_back(std::move(shape)); });
    }
    return frames;
}

} // namespace walkerscope
