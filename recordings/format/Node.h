#pragma once

#include "recordings/format/Block.h"
#include "recordings/format/ColumnMap.h"
#include "recordings/format/Directory.h"
#include "recordings/format/EntityTable.h"
#include "recordings/format/RestingCache.h"
#include "recordings/format/Summary.h"
#include "recordings/store/Files.h"

namespace walkerscope {

/// One entity's columns in one chunk, found but not yet decoded. The chunk must outlive them.
class Columns {
public:
    Columns(Bytes block, int rows, std::span<const ColumnEntry> common, const ColumnMap& map);
    /// For a block that the chunk holds in memory.
    Columns(ByteView block, int rows, std::span<const ColumnEntry> common, const ColumnMap& map);

    /// Returns the field's entry, or null if the field is unknown in every row.
    const ColumnEntry* entry(FieldId field) const;
    /// Decodes the field's column. If there is none, all rows are unknown. Throws Damaged.
    void decode(FieldId field, Column& column) const;
    Column operator[](FieldId field) const;
    const FieldTable& fields() const { return m_map->fields(); }
    const std::vector<ColumnEntry>& entries() const { return m_entries; }
    /// Returns the entry's field, or null if it has none.
    const FieldInfo* fieldOf(const ColumnEntry& entry) const { return m_map->field(entry.number); }

private:
    void findEntries(ByteView block, int rows, std::span<const ColumnEntry> common);

    std::unique_ptr<const Bytes> m_block; ///< On the heap, since the entries point into it.
    const ColumnMap* m_map;
    std::vector<ColumnEntry> m_entries;
};

/// Chooses what a decoded frame contains besides its states, events and shots.
struct FrameParts {
    bool shapes = true; ///< The shapes that came with the frame. Recording::shapesAt() returns all that are shown.
    bool shotsAsEntitiesToo = false;
    std::optional<EntityId> only{}; ///< If set, the frame has only this entity and the machine's own state.
    /// If set, the frame has only these of its entities and shots, and all its other parts. They must be sorted.
    const std::vector<EntityId>* among = nullptr;
    /// Only for a FrameCursor: where entities rest, it gives delta frames that leave them out.
    bool asDeltas = false;
};

/// The parts of an open recording that its nodes use.
struct NodeSource {
    const Storage& storage;
    ColumnMap& map;
    const EntityTable& entities;
    RestingCache& resting;
};

/// A chunk or a summary node of an open recording, which must outlive it. Its blocks are read and checked when
/// they are asked for; all functions throw Damaged.
class Node {
public:
    /// With `only`, the node can read only that entity's columns, and is much faster to construct. It reads its first
    /// `readAtOnce` bytes with one system call, and keeps them.
    Node(const NodeSource& source, const NodeRef& reference, std::optional<EntityId> only = {},
         std::size_t readAtOnce = 0);
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;

    const Directory& directory() const { return m_directory; }
    // For a chunk, these three do not throw.
    /// Returns the entity's entry, whether it is listed or in a resting set; null if there is none.
    const EntityEntry* entity(EntityId id) const;
    /// Returns all entries, sorted by id. Most may rest, so prefer the directory's listed ones where they are enough.
    std::vector<std::reference_wrapper<const EntityEntry>> entities() const;
    std::size_t entityCount() const;

    /// Marks in `known`, by field id, the fields that the entity has in any tick of this node.
    void noteFieldsOf(const EntityEntry& entity, std::vector<bool>& known) const;
    /// Marks the fields of all entities, and perhaps some that the machine had only before this node.
    void noteAllFields(std::vector<bool>& known) const;

    // Only for a chunk.
    const std::vector<Tick>& ticks() const { return m_directory.ticks; }
    /// Returns the last row at or before the tick; -1 if there is none.
    int rowAt(Tick tick) const;
    /// Returns the rows whose ticks are in the range.
    RowMask rowsIn(TickRange range) const;
    Columns columns(EntityId entity) const;
    Column column(EntityId entity, FieldId field) const;
    const std::vector<Event>& events() const;
    /// Returns the `readAtOnce` that is likely to cover the entity's block in the next chunk, or 0 if the block lies so
    /// far back that a second call is quicker.
    std::size_t readAtOnceFor(EntityId entity) const;
    /// Whether the entity is the same in all these rows, events aside. It decodes nothing and reads nothing from the
    /// file, so it may be false for an entity that is.
    bool isSteady(const EntityEntry& entity, RowMask rows) const;
    /// Likewise, whether an entity in a row is the same as one in a row of another chunk of this recording.
    bool isSame(const EntityEntry& entity, int row, const Node& otherChunk, const EntityEntry& other,
                int otherRow) const;
    /// Decodes the frames of `count` rows from `first`.
    std::vector<Frame> frames(int first, int count, FrameParts parts = {}) const;
    /// Returns how many frames to ask for at a time, to keep their memory small.
    int rowsAtOnce(FrameParts parts = {}) const;
    std::vector<DebugShape> shapesAt(Tick tick) const;

    /// Only for a summary node: returns one summary for each child.
    std::vector<Summary> summaries(EntityId entity, FieldId field) const;

private:
    class Allowance;

    /// Reads a block and verifies its checksum. `ahead` may hold the first bytes of the blocks, already read.
    Bytes read(const BlockRef& block, ByteView ahead = {}) const;
    /// Returns the block if it is part of the directory or of a resting set.
    std::optional<ByteView> inMemory(const BlockRef& block) const;
    /// Reads the next column that has a value in some of the rows.
    bool nextValue(BlockReader& block, RowMask rows, ColumnEntry& entry) const;
    Bytes readAhead(std::span<const EntityEntry* const> entities) const;
    /// Returns the block of an entity of a chunk or of a resting set, with each field's columns joined.
    Bytes readValues(const EntityEntry& entity, ByteView ahead = {}) const;
    /// Returns the columns that the entity takes from the common block.
    std::span<const ColumnEntry> commonOf(const EntityEntry& entity) const;
    const RestingRefs& restingEntities() const;
    std::vector<const EntityEntry*> entitiesIn(RowMask rows, FrameParts parts) const;
    void addEntities(int first, std::span<Frame> frames, FrameParts parts) const;
    void fillStates(const EntityEntry& entity, ByteView ahead, int first, std::span<State* const> states,
                    Allowance& allowance) const;

    NodeSource m_source;
    std::uint64_t m_payloadOffset;
    std::shared_ptr<const Bytes> m_unwritten;
    Bytes m_readAtOnce;
    mutable Directory m_directory; ///< Its resting sets are loaded on first use, except a chunk's entities.
    mutable std::vector<ColumnEntry> m_common;
    mutable std::optional<std::vector<Event>> m_events;
};

} // namespace walkerscope
