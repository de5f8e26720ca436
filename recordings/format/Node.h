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

    /// Null if no row knows the field.
    const ColumnEntry* entry(FieldId field) const;
    /// Leaves no row known if there is none. Throws Damaged.
    void decode(FieldId field, Column& column) const;
    Column operator[](FieldId field) const;
    const FieldTable& fields() const { return m_map->fields(); }
    const std::vector<ColumnEntry>& entries() const { return m_entries; }

private:
    std::unique_ptr<const Bytes> m_block; ///< On the heap, since the entries point into it.
    const ColumnMap* m_map;
    std::vector<ColumnEntry> m_entries;
};

/// What a frame that is read has, beside its states, events and shots.
struct FrameParts {
    bool shapes = true; ///< Those that came with it. Recording::shapesAt() has all that are shown.
    bool shotsAsEntitiesToo = false;
    std::optional<EntityId> only{}; ///< Then it has nothing but this entity, and the machine's own state.
};

/// A chunk or a summary node of an open recording, which must outlive it. Its blocks are read and checked when
/// they are asked for; all functions throw Damaged.
class Node {
public:
    /// With `only`, it is good for that entity's columns alone, and far quicker to make.
    Node(const Storage& storage, const NodeRef& reference, ColumnMap& map, const EntityTable& entities,
         std::optional<EntityId> only = {});

    const Directory& directory() const { return m_directory; }
    /// Sets, by their ids, the fields that the entity has in any of its ticks.
    void noteFieldsOf(const EntityEntry& entity, std::vector<bool>& known) const;

    // Of a chunk.
    const std::vector<Tick>& ticks() const { return m_directory.ticks; }
    /// The last row at or before the tick; -1 if there is none.
    int rowAt(Tick tick) const;
    /// The rows whose ticks lie in the range.
    RowMask rowsIn(TickRange range) const;
    Columns columns(EntityId entity) const;
    Column column(EntityId entity, FieldId field) const;
    const std::vector<Event>& events() const;
    /// The frames of `count` rows from `first`.
    std::vector<Frame> frames(int first, int count, FrameParts parts = {}) const;
    /// How many frames to ask for at a time, to keep their memory small.
    int rowsAtOnce() const;
    std::vector<DebugShape> shapesAt(Tick tick) const;

    /// Of a summary node: one for each child.
    std::vector<Summary> summaries(EntityId entity, FieldId field) const;

private:
    class Allowance;

    /// `ahead` may hold the first bytes of the blocks.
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
