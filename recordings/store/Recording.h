#pragma once

#include "recordings/format/Node.h"
#include "recordings/format/Opening.h"
#include "recordings/format/Records.h"

#include <functional>
#include <list>
#include <unordered_map>

namespace walkerscope {

/// An index into Recording::machines().
using MachineId = int;

/// One field of one entity on one machine; with noEntity, of the machine itself.
struct Series {
    MachineId machine = 0;
    EntityId entity = noEntity;
    FieldId field = 0;
};

enum class Direction { Forward, Backward };

/// Reads a recording, finished or growing. It reads only what is asked for, and damaged data becomes a gap. Use it on
/// one thread at a time; twin() makes a reader for another thread.
class Recording {
public:
    enum class Validation { Lazy, WholeFile };

    /// Opens a file. `name` is for messages. Throws Error.
    Recording(std::shared_ptr<const Storage> storage, const std::string& name, Validation validation = Validation::Lazy,
              const Progress& progress = {});
    /// Opens a growing file, as far as its writer's snapshot goes.
    Recording(std::shared_ptr<const Storage> storage, const std::string& name, Index index);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    std::unique_ptr<Recording> twin() const;
    /// Returns an object that no other reader has, not even one that is later made at the same address.
    const std::shared_ptr<const void>& identity() const { return m_identity; }
    const Storage& storage() const { return *m_storage; }
    /// Takes a later snapshot. Machines, entities and fields keep their ids.
    void grow(Index index);
    /// Rises when a field's type, an entity's name or the header changes. Results derived from those are then stale.
    int revision() const { return m_columns.revision() + m_entities.revision() + m_headerChanges; }

    /// Returns the header, without its scenario.
    const Header& header() const { return *m_header; }
    /// Returns the header as the file stores it, without its scenario.
    const Header& storedHeader() const { return m_opening->header; }
    /// Replaces the header for this reader, for example with the stored header after a profile is applied.
    void setHeader(Header header);
    bool hasScenario() const { return !m_opening->scenario.empty(); }
    /// Returns the text of the scenario that was run; empty for none. Each call decompresses it. Throws Error.
    std::string scenario() const { return hasScenario() ? validUtf8(decompress(m_opening->scenario)) : ""; }
    /// Returns the header with its scenario, for a copy of the recording.
    Header wholeHeader() const;
    const Index& index() const { return m_index; }
    const FieldTable& fields() const { return m_columns.fields(); }
    /// Returns the machines in the order they appeared; see machineOrder().
    const std::vector<MachineInfo>& machines() const { return m_index.machines; }
    /// Returns the machines' ids, with the server first.
    std::vector<MachineId> machineOrder() const { return m_order; }
    std::optional<MachineId> server() const;
    std::optional<MachineId> findMachine(std::string_view name) const;
    /// Returns all entities. No two have the same name.
    const std::vector<EntityInfo>& entities() const { return m_entities.all(); }
    const EntityTable& entityTable() const { return m_entities; }
    const EntityInfo* findEntity(std::string_view name) const { return m_entities.find(name); }
    const EntityInfo* entity(EntityId id) const { return m_entities.find(id); }
    /// Returns the entity's name: "#7" for an entity that no machine had, and empty for noEntity.
    std::string entityName(EntityId id) const;
    /// Returns the entity's kind: empty for the default kind, and for an entity that no machine had.
    std::string_view kindOf(EntityId id) const;
    TickRange ticks() const;
    /// Returns the ticks that are lost on any machine, merged into ranges.
    std::vector<TickRange> gaps() const;
    /// Whether some of the machine's ticks in the range are lost, or lie between two of its launches.
    bool hasGap(MachineId machine, TickRange range) const;
    /// Whether the file has its ending, and nothing is known to be missing.
    bool complete() const;

    /// Returns the frame whose values hold at the tick, as Knowledge.h decides it. For many seeks, use a FrameSeeker.
    std::optional<Frame> frameAt(MachineId machine, Tick tick, FrameParts parts = {}) const;
    /// Returns the value that holds at the tick for one field, or for a watch of any type.
    std::optional<Value> valueAt(const Series& series, Tick tick) const;
    /// Returns the debug shapes that the machine shows at the tick.
    std::vector<DebugShape> shapesAt(MachineId machine, Tick tick) const;
    /// Whether the machine has the field at some tick, for itself or for any entity.
    bool hasField(MachineId machine, FieldId field) const;
    /// Whether the machine has a copy at some tick.
    bool hasEntity(MachineId machine, EntityId entity) const;
    /// Returns a flag for each field id: whether any machine has that field for the entity at some tick.
    std::vector<bool> fieldsOf(EntityId entity) const;
    /// For a watch with several types, returns a field that the entity has, and prefers the main field. Returns any
    /// other field unchanged.
    const FieldInfo& fieldFor(EntityId entity, const FieldInfo& field) const;
    std::optional<Event> event(const EventId& id) const;
    /// Returns a clip's events from before its first tick.
    const std::vector<Event>& earlierEvents() const { return m_earlierEvents; }

    using ChunkPtr = std::shared_ptr<const Node>;
    struct Walk {
        TickRange ticks = allTicks;
        Direction direction = Direction::Forward;
        /// Returns which children of a summary node to enter. If unset, all are entered.
        std::function<RowMask(const Node&)> choose;
        /// Called for every node before it is read. Returning false skips the node.
        std::function<bool(const NodeRef&)> wants;
        /// Called for each chunk. Returning false stops the walk. It may throw Damaged.
        std::function<bool(const ChunkPtr&)> visit;
        /// The entity whose summaries `choose` reads. A shot has none, so all chunks of its life are visited.
        EntityId entity = noEntity;
        /// Only the columns of `entity` are read. A long walk is then faster, and bypasses the cache.
        bool onlyItsColumns = false;
    };
    /// Visits the machine's chunks that overlap the ticks.
    void walk(MachineId machine, const Walk& walk) const;
    /// Returns the chunk with the frame whose values hold at the tick; null if none do.
    ChunkPtr chunkAt(MachineId machine, Tick tick) const;
    /// Records a gap. For a caller that caught Damaged from a chunk outside walk().
    void noteDamage(MachineId machine, TickRange ticks) const;

private:
    struct KnownFields {
        Tick next = 0; ///< The first tick that has not been looked at.
        std::vector<bool> fields;
    };

    explicit Recording(const Recording* original);
    /// Visits the fewest nodes that cover the ticks.
    void visitRoots(MachineId machine, EntityId entity, TickRange ticks,
                    const std::function<void(const Node&)>& visit) const;

    NodeSource source() const { return {*m_storage, m_columns, m_entities, m_resting}; }
    ChunkPtr load(const NodeRef& reference) const;
    ChunkPtr loadUnwritten(const NodeRef& reference) const;
    bool walkNodes(MachineId machine, std::span<const NodeRef> nodes, RowMask chosen, const Walk& walk) const;
    bool walkNode(MachineId machine, const NodeRef& reference, const Walk& walk) const;
    bool walkAroundDamage(MachineId machine, TickRange ticks, const Walk& walk) const;

    std::shared_ptr<const void> m_identity = std::make_shared<char>();
    std::shared_ptr<const Storage> m_storage;
    std::shared_ptr<const Opening> m_opening;
    std::shared_ptr<const Header> m_header;
    int m_headerChanges = 0;
    std::vector<MachineId> m_order;
    EntityTable m_entities;
    std::vector<Event> m_earlierEvents;

    // Reading fills these in.
    mutable ColumnMap m_columns;
    mutable Index m_index;
    mutable RestingCache m_resting{*m_storage,
                                   [this] { m_index.damagedBytes = std::max<std::uint64_t>(m_index.damagedBytes, 1); }};
    mutable std::optional<Index> m_scanned;         ///< Made when a summary node turns out damaged.
    mutable std::vector<KnownFields> m_knownFields; ///< By machine.
    mutable std::unordered_map<std::shared_ptr<const Bytes>, ChunkPtr>
        m_unwritten; ///< The open chunks of this snapshot.
    /// The children of summary nodes with many entities, by offset, so that a seek need not read those nodes again.
    mutable std::map<std::uint64_t, std::vector<NodeRef>> m_crowdedChildren;
    mutable std::size_t m_cachedEntities = 0;
    mutable std::size_t m_readAtOnce = 0; ///< For the next chunk in a walk over one entity's columns.
    mutable std::list<std::pair<std::uint64_t, ChunkPtr>> m_recent;
    mutable std::unordered_map<std::uint64_t, decltype(m_recent)::iterator> m_cached;
};

} // namespace walkerscope
