#pragma once

#include "recordings/format/Node.h"
#include "recordings/format/Opening.h"

#include <functional>
#include <list>
#include <unordered_map>

namespace walkerscope {

/// A place in Recording::machines().
using MachineId = int;

/// One field of one entity on one machine; with noEntity, of the machine itself.
struct Series {
    MachineId machine = 0;
    EntityId entity = noEntity;
    FieldId field = 0;
};

enum class Direction { Forward, Backward };

/// Reads a recording, finished or growing. It reads only what is asked for, and what it finds damaged becomes a gap.
/// One thread at a time; twin() makes a reader for another.
class Recording {
public:
    enum class Validation { Lazy, WholeFile };

    /// `name` is for messages. Throws Error.
    Recording(std::shared_ptr<const Storage> storage, const std::string& name,
              Validation validation = Validation::Lazy);
    /// On a growing file, as far as its writer's snapshot goes.
    Recording(std::shared_ptr<const Storage> storage, const std::string& name, Index index);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    std::unique_ptr<Recording> twin() const;
    /// Takes a later snapshot. Machines, entities and fields keep their ids.
    void grow(Index index);
    /// Rises when growing changes a field's type or an entity's name, so that what was worked out from those is void.
    int revision() const { return m_columns.revision(); }

    const Header& header() const { return m_opening->header; }
    const Index& index() const { return m_index; }
    const FieldTable& fields() const { return m_columns.fields(); }
    /// In the order they appeared; see machineOrder().
    const std::vector<MachineInfo>& machines() const { return m_index.machines; }
    /// The server first.
    std::vector<MachineId> machineOrder() const;
    std::optional<MachineId> server() const;
    std::optional<MachineId> findMachine(std::string_view name) const;
    /// No two have the same name.
    const std::vector<EntityInfo>& entities() const { return m_index.entities; }
    const EntityInfo* findEntity(std::string_view name) const;
    /// "#7" for one that no machine had, and empty for noEntity.
    std::string entityName(EntityId id) const;
    /// Empty for the default kind, and for an entity that no machine had.
    std::string_view kindOf(EntityId id) const;
    TickRange ticks() const;
    /// What is lost on any machine, joined.
    std::vector<TickRange> gaps() const;
    /// Whether some of the machine's ticks in the range are lost, or lie between two of its launches.
    bool hasGap(MachineId machine, TickRange range) const;
    /// It has its ending, and nothing is known to be missing.
    bool complete() const;

    /// The frame whose values hold at the tick, as Knowledge.h decides it.
    std::optional<Frame> frameAt(MachineId machine, Tick tick) const;
    /// Likewise, for one field.
    std::optional<Value> valueAt(const Series& series, Tick tick) const;
    std::optional<Event> event(const EventId& id) const;
    /// A clip's events from before its first tick.
    const std::vector<Event>& earlierEvents() const { return m_earlierEvents; }

    using ChunkPtr = std::shared_ptr<const Node>;
    struct Walk {
        TickRange ticks = allTicks;
        Direction direction = Direction::Forward;
        /// Given a summary node, which of its children to enter; all if unset.
        std::function<RowMask(const Node&)> choose;
        /// Asked of every node before it is read.
        std::function<bool(const NodeRef&)> wants;
        /// False stops the walk. It may throw Damaged.
        std::function<bool(const ChunkPtr&)> visit;
    };
    /// Visits the machine's chunks that overlap the ticks.
    void walk(MachineId machine, const Walk& walk) const;
    /// The chunk with the frame whose values hold at the tick; null if none do.
    ChunkPtr chunkAt(MachineId machine, Tick tick) const;
    /// For a caller that met Damaged in a chunk outside walk().
    void noteDamage(MachineId machine, TickRange ticks) const;

private:
    Recording(std::shared_ptr<const Storage> storage, std::shared_ptr<const Opening> opening, ColumnMap columns,
              Index index);

    ChunkPtr load(const NodeRef& reference) const;
    bool walkNodes(MachineId machine, std::span<const NodeRef> nodes, RowMask chosen, const Walk& walk) const;
    bool walkNode(MachineId machine, const NodeRef& reference, const Walk& walk) const;
    bool walkAroundDamage(MachineId machine, TickRange ticks, const Walk& walk) const;

    std::shared_ptr<const Storage> m_storage;
    std::shared_ptr<const Opening> m_opening;
    std::vector<Event> m_earlierEvents;

    // Reading fills these in.
    mutable ColumnMap m_columns;
    mutable Index m_index;
    mutable std::optional<Index> m_scanned; ///< Made when a summary node turns out damaged.
    mutable std::list<std::pair<std::uint64_t, ChunkPtr>> m_recent;
    mutable std::unordered_map<std::uint64_t, decltype(m_recent)::iterator> m_cached;
};

} // namespace walkerscope
