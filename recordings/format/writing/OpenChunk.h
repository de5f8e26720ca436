#pragma once

#include "recordings/format/ShotColumns.h"
#include "recordings/format/writing/ColumnNumbers.h"
#include "recordings/format/writing/OpenBlock.h"
#include "recordings/format/writing/ShapeTrack.h"

namespace walkerscope {

/// Makes one machine's chunks, one after another. It splits each frame into columns at once, while the frame is still
/// in the cache. An entity that rests moves into a set, where it costs nothing until a frame changes it.
class OpenChunk {
public:
    OpenChunk(std::string machine, Role role, int tickRate);

    struct Added {
        std::size_t endedShapes = 0;     ///< They have ended because too many were shown at once.
        std::size_t restingEntities = 0; ///< The frame's entities that stay in their sets.
    };

    /// Adds a frame. Add frames in order of tick, up to 64 for a chunk.
    Added add(const Frame& frame, FrameColumns columns, bool afterGap, const FieldTable& fields);
    int rows() const { return m_directory.rows(); }
    /// Encodes the chunk, which must have at least one row. The next chunk begins with the entities and shapes that
    /// this one ends with. Without an output, it makes no new resting set.
    EncodedNode encode(const FieldTable& fields, const SetOutput& output = {});

private:
    struct OpenEntity {
        /// While the machine has the entity, it is present in all future rows.
        EntityEntry entry;
        OpenBlock block;
        /// The entry for the next chunk, since a chunk stores one name for an entity.
        std::optional<EntityEntry> renamed;
        int listedIn = -1;

        /// Its block if nothing changes in this chunk. None if the previous frame lacks the entity.
        std::optional<Bytes> blockAtRest;
        EntityId parentAtRest = noEntity;
        bool hasNewName = false;
        int restedChunks = 0;
        int chunksBeforeSet = 1; ///< For how many chunks it must rest to move into a set.

        void list(int row, const Entity& entity);
        void remove(int row);
        bool hasRested(ByteView stored, RowMask rows) const;
        /// Prepares an entity that the last frame has for the next chunk.
        void carryOver();
    };

    /// Whether the machine has the entity in the row that is being added.
    bool has(EntityId id) const;
    /// Returns the entity, which is taken from its set if it rests there, and added if it is new.
    OpenEntity& open(EntityId id, const FieldTable& fields);
    /// Returns how many of the frame's entities stay in their sets.
    std::size_t addEntities(const Frame& frame, FrameColumns columns, const FieldTable& fields);
    /// Removes the entities that a whole frame lacks. `resting` has those of its entities that are in sets.
    void removeUnlisted(std::vector<EntityId> resting, const FieldTable& fields);
    void addEvents(const Frame& frame, FrameColumns kinds, const FieldTable& fields);
    /// Adds the projectiles as entities. Returns false, and adds nothing, if they cannot be stored that way.
    bool addShots();
    /// Returns the indices of the listed entities that may move into a set.
    std::vector<std::size_t> encodeEntities(EncodedNode& node);
    void moveIntoSet(const std::vector<std::size_t>& indices, EncodedNode& node, const FieldTable& fields,
                     const SetOutput& output);

    Directory m_directory;
    std::map<EntityId, OpenEntity> m_entities; ///< Those that are in no set. The first is the machine itself.
    RestingGroups m_resting{RestingSet::Of::Entities};
    std::vector<Event> m_events;
    std::vector<FrameShots> m_shots;
    ShapeTrack m_shapes;
};

} // namespace walkerscope
