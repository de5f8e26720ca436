#pragma once

#include "protocol/model/FieldTable.h"
#include "recordings/format/Directory.h"
#include "recordings/format/ShapeBlock.h"
#include "recordings/format/Summary.h"

namespace walkerscope {

struct SummaryEntry {
    EntityId entity;
    FieldId field;
    Summary summary;
};

/// A chunk or summary node, ready to be written.
struct EncodedNode {
    Directory directory;
    Bytes blocks;
    std::vector<SummaryEntry> summaries; ///< Of the whole node, by entity and then field.
};

/// Adds the frame's watches and kinds of event to the table, whose ids are the columns' numbers. Throws BadFrame.
void addExtraFields(const Frame& frame, FieldTable& fields);

struct ChunkSource {
    std::vector<const Frame*> frames;      ///< Up to 64 of one machine, by rising tick.
    std::vector<const Entity*> carried;    ///< What the machine had before them, if the first tells only of changes.
    const std::vector<ShownShape>& shapes; ///< All that are drawn or shown in them.
};

/// The frames' extra fields must be in the table.
EncodedNode encodeChunk(const ChunkSource& source, const FieldTable& fields);
/// Names in the node's directory the extra fields that its summaries have.
void listExtras(EncodedNode& node, const FieldTable& fields);

} // namespace walkerscope
