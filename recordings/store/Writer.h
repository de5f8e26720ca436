#pragma once

#include "protocol/model/Header.h"
#include "recordings/format/Index.h"
#include "recordings/format/Records.h"
#include "recordings/format/writing/ColumnNumbers.h"
#include "recordings/store/Files.h"

#include <chrono>
#include <deque>
#include <unordered_map>

namespace walkerscope {

struct EncodedNode;

/// Appends frames to a recording. A failed write throws Error; what was written until then can be opened, and
/// nothing more is written.
class Writer {
public:
    using Clock = std::chrono::steady_clock;

    Writer(std::unique_ptr<Sink> sink, const Header& header);
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer();

    /// Adds a frame, which may come after up to eight later ones. A frame that is later still, or whose tick is already
    /// stored, is counted and dropped, and the result is false. Throws BadFrame for a frame that a recording cannot
    /// store.
    bool add(const Frame& frame);
    bool add(Frame&& frame);
    /// Does the same for a frame that no earlier one will follow, and so need not be copied and held back.
    bool addInOrder(const Frame& frame);
    /// Returns false for a delta frame whose base is not the last frame that was added for its machine.
    bool canFollow(const Frame& frame) const;
    /// Adds a gap. Call it before adding the frames that follow the gap.
    void addGap(const std::string& machine, Role role, const Gap& gap);
    /// Adds events from before the first tick, which a clip keeps to explain its own events. Call it at most once, with
    /// the events sorted by tick. Past the limits of one message, the oldest are left out.
    void addEarlierEvents(const std::vector<Event>& events);
    void countRejected(std::uint64_t messages = 1) { m_index.rejectedMessages += messages; }

    /// Writes out the open chunks that were begun before `moment`, however short.
    void sealBegunBefore(Clock::time_point moment);
    /// Writes the rest and the index. Without it the file opens by a scan.
    void finish();

    /// Returns an index for a reader of the growing file. It has all that was added, the open chunks included.
    Index snapshot();

private:
    enum class Order { Known, Unknown };
    struct Load {
        Clock::time_point since = Clock::time_point::max();
        std::size_t footprint = 0;
        std::size_t shapeBytes = 0; ///< A part of the footprint.
    };
    struct Track;

    /// `AnyFrame` is a reference to a frame that is copied, or a frame that is moved.
    template <typename AnyFrame>
    bool insert(AnyFrame&& frame, Order order);
    std::size_t trackOf(const std::string& machine, Role role);
    void take(std::size_t track, const Frame& frame, FrameColumns columns, const Load& load);
    void takeHeld(std::size_t track);
    void seal(std::size_t track);
    void addRoot(std::size_t track, RecordKind kind, const EncodedNode& node);
    void append(ByteView bytes);

    std::unique_ptr<Sink> m_sink;
    int m_tickRate;
    std::uint64_t m_size = 0;
    std::string m_failure;
    ColumnNumbers m_columns;
    Index m_index;
    std::vector<std::unique_ptr<Track>> m_tracks; ///< In the same order as the index's machines.
    std::unordered_map<std::string, std::size_t> m_trackOfMachine;
};

} // namespace walkerscope
