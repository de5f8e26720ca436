#include "recordings/format/Directory.h"

#include "protocol/base/Text.h"
#include "recordings/format/Column.h"
#include "recordings/format/Records.h"

namespace walkerscope {
namespace {

constexpr std::size_t leadSize = 8; ///< The directory's length and checksum.

// The first byte of a directory. In version 1 that byte is the level, which is always below these values.
constexpr char plainDirectory = 0x40;
constexpr char packedDirectory = 0x41;
/// With more entities than this, most are idle. The directory then inlines their small blocks, and is compressed.
constexpr std::size_t mostInPlainDirectory = 128;
constexpr std::size_t largestInlinedBlock = 160;

// The flags of an entity's entry.
constexpr unsigned inlinedFlag = 1;
constexpr unsigned shotFlag = 2;
constexpr unsigned kindFlag = 4; ///< The entity's kind differs from that of the previous entry.
constexpr unsigned parentsFlag = 8;

void putBlockRef(Bytes& out, const BlockRef& block)
{
    putVarint(out, block.size);
    if (block.size > 0)
        putFixed(out, block.checksum);
}

BlockRef takeBlockRef(ByteReader& reader, std::uint64_t& start)
{
    BlockRef block{start, reader.varint(limits::recordBytes)};
    if (block.size > 0)
        block.checksum = reader.fixed<std::uint32_t>();
    start += block.size;
    return block;
}

/// Writes the first tick, then runs of equal steps.
void putTicks(Bytes& out, const std::vector<Tick>& ticks)
{
    putVarint(out, ticks.front());
    for (std::size_t first = 1, end = 1; first < ticks.size(); first = end) {
        const Tick step = ticks[first] - ticks[first - 1];
        while (end < ticks.size() && ticks[end] - ticks[end - 1] == step)
            ++end;
        putVarint(out, step);
        putVarint(out, end - first);
    }
}

std::vector<Tick> takeTicks(ByteReader& reader, std::size_t rows)
{
    Tick tick = reader.tick();
    std::vector<Tick> ticks(rows, tick);
    for (std::size_t row = 1; row < rows;) {
        const Tick step = reader.tick();
        if (step == 0)
            throw Damaged();
        for (const std::size_t end = row + reader.varint(rows - row); row < end; ++row)
            ticks[row] = tick += step;
    }
    if (ticks.back() > maxTick)
        throw Damaged();
    return ticks;
}

void takeChildren(ByteReader& reader, std::size_t rows, Directory& directory)
{
    for (std::size_t row = 0; row < rows; ++row) {
        const NodeRef child = takeNodeRef(reader);
        if (child.level != directory.level - 1 ||
            (row > 0 && child.ticks.first <= directory.children.back().ticks.last))
            throw Damaged();
        directory.children.push_back(child);
    }
}

/// Writes the entities' entries. An inlined block goes into `out`, and any other into `kept`.
void putEntities(Bytes& out, const Directory& directory, ByteView blocks, Bytes& kept)
{
    static const EntityEntry none;
    const EntityEntry* previous = &none;
    putVarint(out, directory.entities.size());
    for (const EntityEntry& entity : directory.entities) {
        const bool inlined =
            directory.entities.size() > mostInPlainDirectory && entity.block.size <= largestInlinedBlock;
        const bool newKind = entity.kind != previous->kind;
        putVarint(out, (inlined ? inlinedFlag : 0) | (entity.isShot ? shotFlag : 0) | (newKind ? kindFlag : 0) |
                           (entity.parents.empty() ? 0 : parentsFlag));
        putVarint(out, entity.id - previous->id);
        putText(out, entity.name);
        putText(out, entity.team);
        putVarint(out, entity.present ^ firstRows(directory.rows()));
        if (newKind)
            putText(out, entity.kind);
        if (!entity.parents.empty())
            putVarint(out, entity.parents.size());
        for (const auto& [row, parent] : entity.parents) {
            putVarint(out, row);
            putVarint(out, parent);
        }
        const ByteView block = blocks.substr(entity.block.start, entity.block.size);
        if (inlined) {
            putText(out, block);
        } else {
            putBlockRef(out, entity.block);
            kept += block;
        }
        previous = &entity;
    }
}

/// Reads one entry. On entry, `entity` has the previous entry's id and kind. `start` is the offset of the next block.
void takeEntity(ByteReader& reader, bool isFirstVersion, Directory& directory, std::uint64_t& start,
                EntityEntry& entity, bool isNamed = true)
{
    const auto takeName = [&](std::string& name) { isNamed ? reader.name(name) : void(reader.text()); };
    const std::uint64_t flags = isFirstVersion ? 0 : reader.varint();
    entity.id = static_cast<EntityId>(reader.varint(UINT32_MAX)) + (isFirstVersion ? 0 : entity.id);
    takeName(entity.name);
    takeName(entity.team);
    entity.present = ~reader.varint() & firstRows(directory.rows());
    entity.isShot = (flags & shotFlag) != 0;
    if ((flags & kindFlag) != 0)
        takeName(entity.kind);
    entity.parents.resize((flags & parentsFlag) != 0 ? reader.varint(chunkRows) : 0);
    for (auto& [row, parent] : entity.parents) {
        row = static_cast<int>(reader.varint(chunkRows));
        parent = static_cast<EntityId>(reader.varint(UINT32_MAX));
    }
    if ((flags & inlinedFlag) != 0) {
        const ByteView block = reader.text();
        entity.block = {directory.inlinedBlocks.size(), block.size(), 0, true};
        directory.inlinedBlocks += block;
    } else {
        entity.block = takeBlockRef(reader, start);
    }
}

std::size_t takeEntityCount(ByteReader& reader)
{
    // Only a summary node that covers days could have more, and a reader can work without that node.
    constexpr std::size_t mostEntities = std::size_t{1} << 22;
    return reader.varint(std::min(reader.rest().size(), mostEntities));
}

void takeEntities(ByteReader& reader, bool isFirstVersion, Directory& directory, std::uint64_t& start)
{
    const std::size_t count = takeEntityCount(reader);
    directory.entities.reserve(std::min(count, limits::listLength));
    std::size_t kindBytes = 0;
    for (std::size_t index = 0; index < count; ++index) {
        EntityEntry& entity = directory.entities.emplace_back();
        const EntityEntry* previous = index == 0 ? nullptr : &entity - 1;
        if (previous) {
            entity.id = previous->id;
            entity.kind = previous->kind;
        }
        takeEntity(reader, isFirstVersion, directory, start, entity);
        kindBytes += entity.kind.size();
        if ((previous && previous->id >= entity.id) || kindBytes > limits::decodedBytes)
            throw Damaged();
    }
}

void takeOneEntity(ByteReader& reader, bool isFirstVersion, Directory& directory, EntityId wanted)
{
    std::uint64_t start = 0;
    EntityEntry entity;
    for (std::size_t count = takeEntityCount(reader); count > 0 && entity.id <= wanted; --count) {
        takeEntity(reader, isFirstVersion, directory, start, entity, false);
        if (entity.id == wanted) {
            directory.entities.push_back(std::move(entity));
            return;
        }
    }
}

} // namespace

EntityId EntityEntry::parentIn(int row) const
{
    const auto later = std::ranges::find_if(parents, [row](const auto& change) { return change.first > row; });
    return later == parents.begin() ? noEntity : later[-1].second;
}

BlockRef BlockRef::since(std::size_t start, const Bytes& blocks)
{
    return {start, blocks.size() - start,
            static_cast<std::uint32_t>(walkerscope::checksum(ByteView(blocks).substr(start)))};
}

const EntityEntry* Directory::entity(EntityId id) const
{
    const auto found = std::ranges::lower_bound(entities, id, {}, &EntityEntry::id);
    return found != entities.end() && found->id == id ? &*found : nullptr;
}

NodeRef Directory::reference(std::uint64_t offset) const
{
    if (level == 0)
        return {0, offset, {ticks.front(), ticks.back()}, eventCount, firstCounter, lastCounter};
    NodeRef node{level, offset, {children.front().ticks.first, children.back().ticks.last}};
    for (const NodeRef& child : children) {
        if (child.eventCount == 0)
            continue;
        node.firstCounter = node.eventCount == 0 ? child.firstCounter : std::min(node.firstCounter, child.firstCounter);
        node.lastCounter = std::max(node.lastCounter, child.lastCounter);
        node.eventCount += child.eventCount;
    }
    return node;
}

void putNodeRef(Bytes& out, const NodeRef& node)
{
    for (const std::uint64_t number : std::initializer_list<std::uint64_t>{
             static_cast<std::uint64_t>(node.level), node.offset, static_cast<std::uint64_t>(node.ticks.first),
             static_cast<std::uint64_t>(node.ticks.last), node.eventCount, node.firstCounter, node.lastCounter})
        putVarint(out, number);
}

NodeRef takeNodeRef(ByteReader& reader)
{
    NodeRef node{static_cast<int>(reader.varint(deepestLevel)),
                 reader.varint(maxTick),
                 {reader.tick(), reader.tick()},
                 reader.varint(),
                 reader.varint(),
                 reader.varint()};
    if (node.ticks.empty())
        throw Damaged();
    return node;
}

void putExtras(Bytes& out, const std::vector<ExtraColumn>& extras)
{
    putVarint(out, extras.size());
    for (const ExtraColumn& extra : extras) {
        putVarint(out, extra.number);
        putFixed(out, extra.type);
        putFixed(out, extra.scope);
        putText(out, extra.name);
    }
}

std::vector<ExtraColumn> takeExtras(ByteReader& reader)
{
    std::vector<ExtraColumn> extras(reader.varint(std::min(reader.rest().size(), limits::listLength)));
    for (ExtraColumn& extra : extras) {
        extra.number = static_cast<std::uint32_t>(reader.varint(limits::listLength));
        extra.type = static_cast<FieldType>(reader.varint(static_cast<int>(FieldType::EventCount)));
        extra.scope = static_cast<FieldScope>(reader.varint(1));
        reader.name(extra.name);
    }
    return extras;
}

Bytes makeNodePayload(const Directory& directory, ByteView blocks)
{
    Bytes out;
    putVarint(out, directory.level);
    putText(out, directory.machine);
    putVarint(out, static_cast<std::uint64_t>(directory.role));
    putVarint(out, directory.rows());
    if (directory.level == 0) {
        putVarint(out, directory.previousTick.value_or(-1) + 1);
        putTicks(out, directory.ticks);
        putVarint(out, directory.eventCount);
        putVarint(out, directory.firstCounter);
        putVarint(out, directory.lastCounter);
        putVarint(out, directory.eventRows);
    }
    for (const NodeRef& child : directory.children)
        putNodeRef(out, child);
    putExtras(out, directory.extras);
    Bytes kept;
    kept.reserve(blocks.size());
    putEntities(out, directory, blocks, kept);
    for (const BlockRef& block : {directory.events, directory.shots, directory.shapes}) {
        putBlockRef(out, block);
        kept += blocks.substr(block.start, block.size);
    }
    putTexts(out, directory.layers);
    const bool packs = directory.entities.size() > mostInPlainDirectory && out.size() <= limits::messageBytes;
    out = packs ? packedDirectory + compress(out) : plainDirectory + out;

    Bytes payload;
    payload.reserve(leadSize + out.size() + kept.size());
    putFixed(payload, static_cast<std::uint32_t>(out.size()));
    putFixed(payload, static_cast<std::uint32_t>(checksum(out)));
    return payload.append(out).append(kept);
}

std::size_t directoryEnd(ByteView payload)
{
    const std::size_t length = ByteReader(payload).fixed<std::uint32_t>();
    if (length > limits::recordBytes)
        throw Damaged();
    return leadSize + length;
}

Directory decodeDirectory(ByteView payload, std::optional<EntityId> only)
{
    ByteReader lead(payload);
    const auto length = lead.fixed<std::uint32_t>();
    const auto expected = lead.fixed<std::uint32_t>();
    ByteReader reader(lead.take(length));
    if (static_cast<std::uint32_t>(checksum(reader.rest())) != expected)
        throw Damaged();

    const bool isFirstVersion = reader.atEnd() || reader.rest().front() < plainDirectory;
    Bytes unpacked;
    if (!isFirstVersion && reader.fixed<char>() == packedDirectory) {
        unpacked = decompress(reader.rest());
        reader = ByteReader(unpacked);
    }

    Directory directory{static_cast<int>(reader.varint(deepestLevel)), validUtf8(reader.text()),
                        reader.varint() == 1 ? Role::Server : Role::Client};
    directory.blocksStart = leadSize + length;
    const std::size_t rows = reader.varint(chunkRows);
    if (rows == 0 || directory.machine.empty())
        throw Damaged();
    if (directory.level == 0) {
        if (const Tick afterPrevious = reader.tick(); afterPrevious > 0)
            directory.previousTick = afterPrevious - 1;
        directory.ticks = takeTicks(reader, rows);
        directory.eventCount = reader.varint();
        directory.firstCounter = reader.varint();
        directory.lastCounter = reader.varint();
        directory.eventRows = reader.varint();
    } else {
        takeChildren(reader, rows, directory);
    }
    if (only) {
        for (std::size_t extras = reader.count(); extras > 0; --extras) {
            reader.varint();
            reader.take(2);
            reader.text();
        }
        takeOneEntity(reader, isFirstVersion, directory, *only);
        return directory;
    }

    directory.extras = takeExtras(reader);
    std::uint64_t start = 0;
    takeEntities(reader, isFirstVersion, directory, start);
    directory.events = takeBlockRef(reader, start);
    directory.shots = takeBlockRef(reader, start);
    if (!isFirstVersion) {
        directory.shapes = takeBlockRef(reader, start);
        directory.layers = reader.names(limits::layers);
    }
    return directory;
}

} // namespace walkerscope
