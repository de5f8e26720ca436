#pragma once

#include "protocol/model/Header.h"
#include "recordings/format/Index.h"
#include "recordings/format/OpenChunk.h"
#include "recordings/format/Records.h"
#include "recordings/format/SummaryEncoder.h"
#include "recordings/store/Files.h"

#include <chrono>
#include <deque>

namespace walkerscope {

/// Appends frames to a recording. A failed write throws Error; what was written until then can be opened, and
/// nothing more is written.
class Writer {
public:
    using Clock = std::chrono::steady_clock;

    Writer(std::unique_ptr<Sink> sink, const Header& header);

    /// A frame may come after up to eight later ones. One that is later still, or whose tick is already there, is
    /// counted and dropped, which gives false. Throws BadFrame for one that a recording cannot hold.
    bool add(const Frame& frame);
    bool add(Frame&& frame);
    /// False for a frame that tells only what has changed since one that is not its machine's last here.
    bool canFollow(const Frame& frame) const;
    /// Before the frames that follow it.
    void addGap(const std::string& machine, Role role, const Gap& gap);
    /// Events from before the first tick, which a clip keeps to explain its own. At most once; by rising tick.
    /// Past the limits of one message the oldest are left out.
    void addEarlierEvents(const std::vector<Event>& events);
    void countRejected(std::uint64_t messages = 1) { m_index.rejectedMessages += messages; }

    /// Writes out the open chunks that were begun before `moment`, however short.
    void sealBegunBefore(Clock::time_point moment);
    /// Writes the rest and the index. Without it the file opens by a scan.
    void finish();

    /// For a reader of the growing file: all that has been added, the open chunks included.
    Index snapshot();

private:
    struct Load {
        Clock::time_point since = Clock::time_point::max();
        std::size_t footprint = 0;
        std::size_t shapeBytes = 0; ///< A part of the footprint.
    };
    struct Track {
        OpenChunk chunk;
        Load inChunk{};
        Tick lastTick = -1;                        ///< Of the last frame that a chunk has taken.
        std::deque<std::pair<Frame, Load>> held{}; ///< In case an earlier frame is still to come.
        std::vector<WaitingNode> waiting{};        ///< The machine's roots.
    };

    /// `AnyFrame` is a reference to a frame that is copied, or a frame that is moved.
    template <typename AnyFrame>
    bool insert(AnyFrame&& frame);
    std::size_t trackOf(const std::string& machine, Role role);
    void take(std::size_t track, const Frame& frame, const Load& load);
    void takeHeld(std::size_t track);
    void seal(std::size_t track);
    void addRoot(std::size_t track, RecordKind kind, const EncodedNode& node);
    void append(ByteView bytes);

    std::unique_ptr<Sink> m_sink;
    int m_tickRate;
    std::uint64_t m_size = 0;
    std::string m_failure;
    FieldTable m_fields;
    Index m_index;
    std::deque<Track> m_tracks; ///< Like the index's machines.
};

} // namespace walkerscope
