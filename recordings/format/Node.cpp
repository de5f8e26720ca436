#include "recordings/format/Node.h"

#include "recordings/format/EventBlock.h"
#include "recordings/format/Records.h"
#include "recordings/format/ShapeBlock.h"

namespace walkerscope {
namespace {

/// Enough for most directories, so that one read finds both the length and the rest.
constexpr std::size_t firstReadOfChunk = 2048;
constexpr std::size_t firstReadOfSummary = 4096;

std::vector<Summary> readSummaries(BlockReader reader, int rows, ColumnMap::Stored stored)
{
    std::vector<Summary> summaries(rows, {.flags = Summary::hasUnknown});
    constexpr std::array parts{&Summary::min, &Summary::max, &Summary::flags};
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

Columns::Columns(Bytes block, int rows, std::span<const ColumnEntry> common, const ColumnMap& map)
    : m_block(std::make_unique<const Bytes>(std::move(block))), m_map(&map)
{
    findEntries(*m_block, rows, common);
}

Columns::Columns(ByteView block, int rows, std::span<const ColumnEntry> common, const ColumnMap& map) : m_map(&map)
{
    findEntries(block, rows, common);
}

void Columns::findEntries(ByteView block, int rows, std::span<const ColumnEntry> common)
{
    constexpr std::size_t usualColumnBytes = 3;
    m_entries.reserve(std::min<std::size_t>(block.size() / usualColumnBytes + common.size(), builtinFieldCount));
    BlockReader reader(block, rows, common);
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

Node::Node(const NodeSource& source, const NodeRef& reference, std::optional<EntityId> only, std::size_t readAtOnce)
    : m_source(source), m_payloadOffset(reference.offset + recordHeadSize), m_unwritten(reference.unwritten)
{
    if (m_unwritten) {
        m_directory = decodeDirectory(*m_unwritten, only);
    } else {
        const std::size_t firstRead = reference.level == 0 ? firstReadOfChunk : firstReadOfSummary;
        Bytes start = source.storage.read(m_payloadOffset, std::max(firstRead, readAtOnce));
        if (const std::size_t end = directoryEnd(start); end > start.size())
            start = source.storage.read(m_payloadOffset, std::min<std::uint64_t>(end, source.storage.size()));
        m_directory = decodeDirectory(start, only);
        if (readAtOnce > 0)
            m_readAtOnce = std::move(start);
    }
    if (m_directory.level != reference.level || m_directory.reference(0).ticks != reference.ticks)
        throw Damaged();
    source.map.add(m_directory.extras);
    if (m_directory.level == 0 && !(only && m_directory.findListed(*only)))
        restingEntities();
}

const RestingRefs& Node::restingEntities() const
{
    RestingRefs& sets = m_directory.restingEntities;
    if (!sets.empty() && !sets.back().set) {
        m_source.resting.load(sets, RestingSet::Of::Entities);
        for (const RestingRef& set : sets)
            m_source.map.add(set.set->extras());
    }
    return sets;
}

const EntityEntry* Node::entity(EntityId id) const
{
    if (const EntityEntry* listed = m_directory.findListed(id); listed || m_directory.restingEntities.empty())
        return listed;
    const RestingItem* item = findResting(restingEntities(), id);
    return item ? item->entity : nullptr;
}

std::vector<std::reference_wrapper<const EntityEntry>> Node::entities() const
{
    std::vector<std::reference_wrapper<const EntityEntry>> all;
    all.reserve(entityCount());
    auto listed = m_directory.listed.cbegin();
    for (const RestingItem* item : restingItems(restingEntities())) {
        for (; listed != m_directory.listed.cend() && listed->id <= item->key; ++listed)
            all.emplace_back(*listed);
        if (all.empty() || all.back().get().id < item->key)
            all.emplace_back(*item->entity);
    }
    all.insert(all.end(), listed, m_directory.listed.cend());
    return all;
}

std::size_t Node::entityCount() const
{
    return m_directory.listed.size() + countResting(restingEntities());
}

std::span<const ColumnEntry> Node::commonOf(const EntityEntry& entity) const
{
    if (!entity.hasCommon)
        return {};
    if (m_common.empty()) {
        std::vector<ColumnEntry> common;
        common.reserve(std::min<std::size_t>(m_directory.commonBlock.size(), summaryColumns * builtinFieldCount));
        BlockReader reader(m_directory.commonBlock, m_directory.rows());
        for (ColumnEntry entry; reader.next(entry);)
            common.push_back(entry);
        m_common = std::move(common);
    }
    return m_common;
}

std::optional<ByteView> Node::inMemory(const BlockRef& block) const
{
    if (block.inSet)
        return ByteView(block.inSet, block.size);
    if (block.inlined)
        return ByteView(m_directory.inlinedBlocks).substr(block.start, block.size);
    return std::nullopt;
}

Bytes Node::read(const BlockRef& block, ByteView ahead) const
{
    if (block.size == 0)
        return {};
    if (const auto bytes = inMemory(block))
        return Bytes(*bytes);
    const std::uint64_t start = m_directory.blocksStart + block.start;
    Bytes bytes = [&] {
        if (block.start + block.size <= ahead.size())
            return Bytes(ahead.substr(block.start, block.size));
        if (start + block.size <= m_readAtOnce.size())
            return m_readAtOnce.substr(start, block.size);
        if (m_unwritten)
            return m_unwritten->substr(start, block.size);
        return m_source.storage.read(m_payloadOffset + start, block.size);
    }();
    if (bytes.size() != block.size || static_cast<std::uint32_t>(checksum(bytes)) != block.checksum)
        throw Damaged();
    return bytes;
}

/// Reads the entities' blocks together, since one system call costs less than one for each block.
Bytes Node::readAhead(std::span<const EntityEntry* const> entities) const
{
    constexpr std::uint64_t mostBytes = 1 << 20;
    std::uint64_t end = 0;
    for (const EntityEntry* entity : entities)
        end =
            std::max(end, entity->block.inlined || entity->block.inSet ? 0 : entity->block.start + entity->block.size);
    if (m_unwritten || entities.size() <= 2)
        return {};
    return m_source.storage.read(m_payloadOffset + m_directory.blocksStart, std::min(end, mostBytes));
}

std::size_t Node::readAtOnceFor(EntityId entity) const
{
    // A system call takes as long as copying about this much.
    constexpr std::uint64_t mostBytes = 14'000;
    const EntityEntry* listed = m_directory.findListed(entity);
    if (!listed || inMemory(listed->block))
        return 0;
    const std::uint64_t end = m_directory.blocksStart + listed->block.start + listed->block.size;
    return end <= mostBytes ? end + end / 8 : 0;
}

Bytes Node::readValues(const EntityEntry& entity, ByteView ahead) const
{
    Bytes block = read(entity.block, ahead);
    if (!m_source.map.hasJoinedFields())
        return block;
    return m_source.map.joined(std::move(block), m_directory.rows(), commonOf(entity));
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
    const EntityEntry* entry = this->entity(entity);
    if (!entry)
        return {ByteView(), m_directory.rows(), {}, m_source.map};
    if (const auto block = inMemory(entry->block); block && !m_source.map.hasJoinedFields())
        return {*block, m_directory.rows(), commonOf(*entry), m_source.map};
    return {readValues(*entry), m_directory.rows(), commonOf(*entry), m_source.map};
}

Column Node::column(EntityId entity, FieldId field) const
{
    Column column;
    const EntityEntry* stored = this->entity(entity);
    const auto number = m_source.map.number(field);
    if (!stored || !number)
        return column;
    const auto decodeFrom = [&](ByteView block) {
        BlockReader reader(block, m_directory.rows());
        for (ColumnEntry entry; reader.nextOwn(entry) && entry.number <= *number;) {
            if (entry.number == *number) {
                entry.decode(column, m_source.map.fields()[field].type);
                return true;
            }
        }
        return false;
    };
    if (!decodeFrom(readValues(*stored)) && stored->hasCommon)
        decodeFrom(m_directory.commonBlock);
    return column;
}

std::vector<Summary> Node::summaries(EntityId entity, FieldId field) const
{
    const EntityEntry* entry = this->entity(entity);
    const auto columns = m_source.map.stored(field);
    if (!entry || columns.empty())
        return std::vector(m_directory.rows(), Summary{.flags = Summary::hasUnknown});
    if (entry->rests)
        return std::vector(m_directory.rows(),
                           Summary::of(column(entity, field), 1, m_source.map.fields()[field].type));
    const Bytes bytes = read(entry->block);
    // A plot reads one field of each node, so the other common columns are not worth keeping.
    const std::uint32_t last = std::ranges::max(columns, {}, &ColumnMap::Stored::number).number;
    std::vector<ColumnEntry> common;
    BlockReader shared(entry->hasCommon ? ByteView(m_directory.commonBlock) : ByteView(), m_directory.rows());
    for (ColumnEntry column; shared.nextOwn(column) && column.number / summaryColumns <= last;) {
        if (std::ranges::count(columns, column.number / summaryColumns, &ColumnMap::Stored::number) > 0)
            common.push_back(column);
    }
    const BlockReader block(bytes, m_directory.rows(), common);
    if (columns.size() == 1)
        return readSummaries(block, m_directory.rows(), columns.front());

    std::vector<Summary> summaries(m_directory.rows());
    std::vector<bool> whollyKnown(m_directory.rows());
    for (const ColumnMap::Stored& column : columns) {
        const std::vector<Summary> parts = readSummaries(block, m_directory.rows(), column);
        for (int row = 0; row < m_directory.rows(); ++row) {
            summaries[row].merge(m_source.map.converted(parts[row], column, field), m_source.map.fields()[field].type);
            whollyKnown[row] = whollyKnown[row] || !parts[row].has(Summary::hasUnknown);
            summaries[row].flags &= whollyKnown[row] ? ~Summary::hasUnknown : ~std::uint64_t{0};
        }
    }
    return summaries;
}

void Node::noteFieldsOf(const EntityEntry& entity, std::vector<bool>& known) const
{
    const Bytes block = read(entity.block);
    BlockReader reader(block, m_directory.rows(), commonOf(entity));
    known.resize(m_source.map.fields().size());
    const std::uint32_t columnsOfField = m_directory.level == 0 || entity.rests ? 1 : summaryColumns;
    for (ColumnEntry entry; reader.next(entry);) {
        if (const auto field = m_source.map.storedField(entry.number / columnsOfField))
            known[*field] = true;
    }
}

void Node::noteAllFields(std::vector<bool>& known) const
{
    for (const EntityEntry& entity : m_directory.listed)
        noteFieldsOf(entity, known);
    for (const RestingRef& set : restingEntities()) {
        known.resize(m_source.map.fields().size());
        for (const std::uint32_t number : set.set->columns()) {
            if (const auto field = m_source.map.storedField(number))
                known[*field] = true;
        }
    }
}

std::vector<DebugShape> Node::shapesAt(Tick tick) const
{
    m_source.resting.load(m_directory.restingShapes, RestingSet::Of::Shapes);
    std::vector<DebugShape> shapes;
    shapes.reserve(countResting(m_directory.restingShapes));
    decodeShapes(
        read(m_directory.shapes), m_directory.version, m_directory.restingShapes,
        [tick](TickRange ticks) { return ticks.contains(tick); },
        [&](DebugShape&& shape, TickRange) { shapes.push_back(std::move(shape)); });
    return shapes;
}

const std::vector<Event>& Node::events() const
{
    if (!m_events)
        m_events = decodeEvents(read(m_directory.events), m_directory);
    return *m_events;
}

} // namespace walkerscope
