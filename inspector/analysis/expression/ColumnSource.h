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

/// Reads a recording's columns at any ticks, as Knowledge.h has them hold. What it finds damaged is unknown.
class ColumnSource {
public:
    explicit ColumnSource(const Recording& recording) : m_recording(recording) {}

    /// Saves it the search for a chunk that is about to be read.
    void offer(MachineId machine, Recording::ChunkPtr chunk);
    /// After the recording has grown.
    void forget();

    Batch read(Subject subject, const FieldInfo& field, Ticks ticks);
    /// The rows in which the machine has the entity, or with noEntity is known at all.
    RowMask present(Subject subject, Ticks ticks);
    /// The rows at whose very tick a column that counts events has any.
    RowMask happens(Subject subject, const FieldInfo& count, Ticks ticks);

    /// For each row, the tick of the frame that holds and of the one before it.
    struct Frames {
        RowMask follows = 0; ///< The rows that have both, with no gap between.
        std::array<Tick, chunkRows> own{};
        std::array<Tick, chunkRows> before{};
    };
    Frames frames(MachineId machine, Ticks ticks);

private:
    /// The rows whose values one chunk has.
    struct Piece {
        Recording::ChunkPtr chunk;
        RowMask rows = 0;
        std::array<int, chunkRows> chunkRow{};
    };
    struct Position {
        Recording::ChunkPtr chunk;
        std::vector<Tick> ticks; ///< Those that `pieces` are for.
        std::vector<Piece> pieces;
    };
    struct OpenBlock {
        Recording::ChunkPtr chunk;
        EntityId entity;
        Columns columns;
    };

    const std::vector<Piece>& locate(MachineId machine, Ticks ticks);
    /// False if it is damaged.
    bool decode(const Piece& piece, Subject subject, FieldId field, Column& column);

    const Recording& m_recording;
    std::map<MachineId, Position> m_positions;
    std::deque<OpenBlock> m_blocks; ///< The newest first.
};

/// Visits, 64 at a time, the ticks of the range from the chunk's first until its last frame stops holding. `until` is
/// the last tick that the last of them stands for: itself, except far into a silence that nothing but a wrong tick
/// explains.
void forEachTickOf(const Recording& recording, MachineId machine, const Node& chunk, TickRange range,
                   const std::function<void(Ticks, Tick until)>& visit);
/// The range, begun at the frame whose values hold at its first tick.
TickRange fromFrameBefore(const Recording& recording, MachineId machine, TickRange range);

} // namespace walkerscope::analysis
