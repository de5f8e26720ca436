#pragma once

#include "recordings/format/Block.h"
#include "recordings/format/ColumnMap.h"
#include "recordings/format/Directory.h"
#include "recordings/format/EntityTable.h"
#include "recordings/format/Summary.h"
#include "recordings/store/Files.h"

namespace walkerscope {

/// One entity's columns in one chunk, found but not yet decoded.
class Columns {
public:
    Columns(Bytes block, int rows, const ColumnMap& map);

    /// Returns the field's entry, or null if the field is unknown in every row.
    const ColumnEntry* entry(FieldId field) const;
    /// Decodes the field's column. If there is none, all rows are unknown. Throws Damaged.
    void decode(FieldId field, Column& column) const;
    Column operator[](FieldId field) const;
    const FieldTable& fields() const { return m_map->fields(); }
    const std::vector<ColumnEntry>& entries() const { return m_entries; }

private:
    std::unique_ptr<const Bytes> m_block; ///< On the heap, since the entries point into it.
    const ColumnMap* m_map;
    std::vector<ColumnEntry> m_entries;
};

/// Chooses what a decoded frame contains besides its states, events and shots.
struct FrameParts {
    bool shapes = true; ///< The shapes that came with the frame. Recording::shapesAt() returns all that are shown.
    bool shotsAsEntitiesToo = false;
    std::optional<EntityId> only{}; ///< If set, the frame has only this entity and the machine's own state.
};

/// A chunk or a summary node of an open recording, which must outlive it. Its blocks are read and checked when
/// they are asked for; all functions throw Damaged.
class Node {
public:
    /// With `only`, the node can read only that entity's columns, and is much faster to construct.
    Node(const Storage& storage, const NodeRef& reference, ColumnMap& map, const EntityTable& entities,
         std::optional<EntityId> only = {});

    const Directory& directory() const { return m_directory; }
    /// Marks in `known`, by field id, the fields that the entity has in any tick of this node.
    void noteFieldsOf(const EntityEntry& entity, std::vector<bool>& known) const;

    // Only for a chunk.
    const std::vector<Tick>& ticks() const { return m_directory.ticks; }
    /// Returns the last row at or before the tick; -1 if there is none.
    int rowAt(Tick tick) const;
    /// Returns the rows whose ticks are in the range.
    RowMask rowsIn(TickRange range) const;
    Columns columns(EntityId entity) const;
    Column column(EntityId entity, FieldId field) const;
    const std::vector<Event>& events() const;
    /// Decodes the frames of `count` rows from `first`.
    std::vector<Frame> frames(int first, int count, FrameParts parts = {}) const;
    /// Returns how many frames to ask for at a time, to keep their memory small.
    int rowsAtOnce() const;
    std::vector<DebugShape> shapesAt(Tick tick) const;

    /// Only for a summary node: returns one summary for each child.
    std::vector<Summary> summaries(EntityId entity, FieldId field) const;

private:
    class Allowance;

    /// Reads a block and verifies its checksum. `ahead` may hold the first bytes of the blocks, already read.
    Bytes read(const BlockRef& block, ByteView ahead = {}) const;
    Bytes readAhead(std::span<const EntityEntry* const> entities) const;
    Bytes readBlockOf(EntityId entity) const;
    void addEntities(int first, std::span<Frame> frames, FrameParts parts) const;
    void fillStates(const EntityEntry& entity, ByteView ahead, int first, std::span<State* const> states,
                    Allowance& allowance) const;

    const Storage& m_storage;
    std::uint64_t m_payloadOffset;
    std::shared_ptr<const Bytes> m_unwritten;
    const ColumnMap& m_map;
    const EntityTable& m_entities;
    Directory m_directory;
    mutable std::optional<std::vector<Event>> m_events;
};

} // namespace walkerscope
