#pragma once

#include "recordings/format/OpenBlock.h"
#include "recordings/format/ShapeBlock.h"
#include "recordings/format/ShotColumns.h"

namespace walkerscope {

/// Adds the frame's watches and kinds of event to the table, whose ids are the columns' numbers. Throws BadFrame.
void addExtraFields(const Frame& frame, FieldTable& fields);

/// Makes one machine's chunks, one after another. It splits each frame into columns at once, while the frame is still
/// in the cache.
class OpenChunk {
public:
    OpenChunk(std::string machine, Role role, int tickRate);

    /// Adds a frame. Add frames in order of tick, up to 64 for a chunk, with their extra fields already in the table.
    /// Returns how many shapes have ended because too many were shown at once.
    std::size_t add(const Frame& frame, bool afterGap, const FieldTable& fields);
    int rows() const { return m_directory.rows(); }
    /// Encodes the chunk, which must have at least one row. The next chunk begins with the entities and shapes that
    /// this one ends with.
    EncodedNode encode(const FieldTable& fields);

private:
    struct OpenEntity {
        /// While the machine has the entity, it is present in all future rows.
        EntityEntry entry;
        OpenBlock block;
        /// The entry for the next chunk, since a chunk stores one name for an entity.
        std::optional<EntityEntry> renamed;
        int listedIn = -1;

        void list(int row, const Entity& entity);
        void remove(int row);
    };

    void addEvents(const Frame& frame, const FieldTable& fields);
    /// Adds the projectiles as entities. Returns false, and adds nothing, if they cannot be stored that way.
    bool addShots(const FieldTable& fields);
    void encodeEntities(EncodedNode& node);

    Directory m_directory;
    std::map<EntityId, OpenEntity> m_entities;
    std::vector<Frame> m_events; ///< Frames that contain only events.
    std::vector<FrameShots> m_shots;
    ShapeTrack m_shapes;
};

} // namespace walkerscope
