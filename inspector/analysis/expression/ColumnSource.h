#pragma once

#include "inspector/analysis/expression/Batch.h"

#include <deque>

namespace walkerscope::analysis {

/// One machine's copy of one entity; with noEntity, the machine itself.
struct Subject {
    MachineId machine = 0;
    EntityId entity = noEntity;

    auto operator<=>(const Subject&) const = default;
};

/// Reads a recording's columns at any ticks, holding values between frames as Knowledge.h defines. Damaged data reads
/// as unknown.
class ColumnSource {
public:
    explicit ColumnSource(const Recording& recording) : m_recording(recording) {}

    /// Supplies a chunk that is about to be read, to save searching for it.
    void offer(MachineId machine, Recording::ChunkPtr chunk);
    /// Drops all cached data. Call this after the recording has grown.
    void forget();

    Batch read(Subject subject, const FieldInfo& field, Ticks ticks);
    /// Returns the rows in which the machine has the entity or, with noEntity, in which the machine is known at all.
    RowMask present(Subject subject, Ticks ticks);
    /// Returns the rows at exactly whose tick the event-count column has an event.
    RowMask happens(Subject subject, const FieldInfo& count, Ticks ticks);

    /// For each row, the tick of the frame that applies and the tick of the frame before it.
    struct Frames {
        RowMask follows = 0; ///< The rows that have both frames, with no gap between them.
        std::array<Tick, chunkRows> own{};
        std::array<Tick, chunkRows> before{};
    };
    Frames frames(MachineId machine, Ticks ticks);

private:
    /// The rows whose values lie in one chunk.
    struct Piece {
        Recording::ChunkPtr chunk;
        RowMask rows = 0;
        std::array<int, chunkRows> chunkRow{};
    };
    struct Position {
        Recording::ChunkPtr chunk;
        std::vector<Tick> ticks; ///< The ticks that `pieces` was computed for.
        std::vector<Piece> pieces;
    };
    struct OpenBlock {
        Recording::ChunkPtr chunk;
        EntityId entity;
        Columns columns;
    };

    const std::vector<Piece>& locate(MachineId machine, Ticks ticks);
    /// Decodes the field into `column`. Returns false if the data is damaged.
    bool decode(const Piece& piece, Subject subject, FieldId field, Column& column);

    const Recording& m_recording;
    std::map<MachineId, Position> m_positions;
    std::deque<OpenBlock> m_blocks; ///< Recently used blocks, newest first.
};

/// Visits the ticks of the range, 64 at a time, from the chunk's first tick until its last frame stops holding. `until`
/// is the last tick that the batch stands for. That is the batch's last tick, except deep inside a gap between frames
/// so long that only a corrupt tick can explain it.
void forEachTickOf(const Recording& recording, MachineId machine, const Node& chunk, TickRange range,
                   const std::function<void(Ticks, Tick until)>& visit);
/// Returns the range, extended back to the frame whose values hold at its first tick.
TickRange fromFrameBefore(const Recording& recording, MachineId machine, TickRange range);

} // namespace walkerscope::analysis
