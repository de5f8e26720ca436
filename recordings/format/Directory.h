#pragma once

// Each machine's ticks form a tree: chunks of up to 64 frames, under summary nodes of 16 children. Both are a
// directory followed by blocks. A chunk names all that it uses, so it can be read when its neighbours are lost.

#include "protocol/model/Frame.h"
#include "recordings/format/ByteIo.h"

#include <memory>

namespace walkerscope {

inline constexpr std::size_t summaryFanOut = 16;
inline constexpr int deepestLevel = 16;

/// A summary's block has three columns for each field: min, max and flags.
inline constexpr std::uint32_t summaryColumns = 3;

struct NodeRef {
    int level = 0;            ///< 0 for a chunk.
    std::uint64_t offset = 0; ///< The file offset of the node's record.
    TickRange ticks;
    std::uint64_t eventCount = 0;
    std::uint64_t firstCounter = 0; ///< The lowest and highest of its events' counters.
    std::uint64_t lastCounter = 0;
    std::shared_ptr<const Bytes> unwritten; ///< The payload of a live recording's open chunk.
};

/// A column that the header's field table does not have: a watch, or a count of events.
struct ExtraColumn {
    std::uint32_t number = 0;
    FieldType type = FieldType::Integer;
    FieldScope scope = FieldScope::Entity;
    std::string name;
};

struct BlockRef {
    std::uint64_t start = 0; ///< Counted from the first block. Not stored: blocks follow each other.
    std::uint64_t size = 0;
    std::uint32_t checksum = 0;
    bool inlined = false; ///< The block is in the directory's own bytes, and `start` is an offset into those.

    /// Describes what has been appended to `blocks` since it was `start` long.
    static BlockRef since(std::size_t start, const Bytes& blocks);
};

struct EntityEntry {
    EntityId id = noEntity; ///< noEntity is the machine itself.
    std::string name;
    std::string team;
    std::uint64_t present = 0; ///< The rows in which the machine has it.
    BlockRef block;
    std::string kind{};
    bool isShot = false; ///< The entity represents one of the frames' projectiles.
    /// Each row in which the parent changes. It starts with no parent.
    std::vector<std::pair<int, EntityId>> parents{};

    EntityId parentIn(int row) const;
};

struct Directory {
    int level = 0;
    std::string machine;
    Role role = Role::Client;
    std::vector<ExtraColumn> extras;
    std::vector<EntityEntry> entities; ///< Sorted by id.

    // Only for a chunk.
    std::optional<Tick> previousTick; ///< The machine's last tick before this chunk. A scan uses it to detect a loss.
    std::vector<Tick> ticks;
    std::uint64_t eventCount = 0;
    std::uint64_t firstCounter = 0;
    std::uint64_t lastCounter = 0;
    std::uint64_t eventRows = 0; ///< The rows that have events.
    BlockRef events;
    BlockRef shots;
    BlockRef shapes;
    std::vector<std::string> layers; ///< The layers that the shapes use.

    // Only for a summary node.
    std::vector<NodeRef> children;

    std::uint64_t blocksStart = 0; ///< The offset of the first block in the payload. Set by decoding.
    /// The blocks that are stored inside the directory. Set by decoding.
    Bytes inlinedBlocks;

    int rows() const { return static_cast<int>(level == 0 ? ticks.size() : children.size()); }
    const EntityEntry* entity(EntityId id) const;
    NodeRef reference(std::uint64_t offset) const;
};

/// Encodes a node. The blocks are in this order: entities, events, shots, shapes.
Bytes makeNodePayload(const Directory& directory, ByteView blocks);

/// Returns how many bytes of a payload decodeDirectory() needs, given its first eight bytes.
std::size_t directoryEnd(ByteView payload);
/// Decodes a node's directory. With `only`, the result has no other entity, and no names, extras, events, shots or
/// shapes. Throws Damaged.
Directory decodeDirectory(ByteView payload, std::optional<EntityId> only = {});

void putNodeRef(Bytes& out, const NodeRef& node);
NodeRef takeNodeRef(ByteReader& reader);
void putExtras(Bytes& out, const std::vector<ExtraColumn>& extras);
std::vector<ExtraColumn> takeExtras(ByteReader& reader);

} // namespace walkerscope
