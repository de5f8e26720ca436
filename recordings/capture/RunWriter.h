#pragma once

#include "recordings/capture/EntityIds.h"
#include "recordings/capture/EventNumbers.h"
#include "recordings/capture/Feed.h"
#include "recordings/store/Writer.h"

#include <functional>

namespace walkerscope::capturing {

using Clock = Writer::Clock;
using Notify = std::function<void(std::string)>;

/// The limit on the frames that one origin may have waiting.
inline constexpr std::size_t mostHeldBytes = std::size_t{32} << 20;

/// Marks that the following parts from an origin come from a restarted game.
struct Launch {
    int number = 0; ///< Rises with each launch.
    Tick firstTick = 0;
};

using Part = std::variant<Frame, FramesLost, StatedGap, Launch>;

/// Writes one run, with a gap wherever something is missing. All functions throw Error if a write fails.
class RunWriter {
public:
    RunWriter(std::unique_ptr<Sink> sink, const Header& header, std::size_t origins, std::optional<Tick> tickLimit,
              Notify notify);

    /// Writes or queues a part. A frame may wait, with all that follows it, until its causes can be resolved.
    void take(std::size_t origin, Part part);
    /// Notes in the recording that something cannot be checked, so that `check` does not pass silently.
    void noteIncomplete(const std::string& message);
    /// Writes the queued parts that are ready, and with `overdueToo` those that have waited too long. Returns whether
    /// it wrote any.
    bool writeWaiting(bool overdueToo);
    void finish();

    Writer& writer() { return m_writer; }
    bool isPastLimit(std::size_t origin) const { return m_origins[origin].pastLimit; }

private:
    /// A machine within one launch.
    struct Seen {
        Role role;
        Tick lastTick;
        bool lossSince = false;
        bool wasSending = false; ///< The machine was sending when the last loss began.
    };

    struct Origin {
        bool lossPending = false;
        bool pastLimit = false;
        Tick nextTick = 0;
        TickRange lastLoss;
        std::map<std::string, Seen> machines;
    };

    /// A machine over all its launches.
    struct Machine {
        std::size_t origin = 0;
        Tick lastTick = -1;
        Tick coveredUntil = -1; ///< The last tick that a frame or a gap covers.
        bool hasReportedDuplicate = false;
    };

    struct Waiting {
        Part part;
        int launch = 0;
        Clock::time_point since;
        std::size_t bytes = 0;
    };

    struct Queue {
        int launch = 0;
        std::deque<Waiting> parts;
        std::size_t bytes = 0;
    };

    bool canWrite(const Frame& frame, int launch) const;
    bool writeFrom(std::size_t origin, Clock::time_point dueBefore);
    void write(std::size_t origin, Part part);
    void write(std::size_t number, Frame frame);
    void dropFaultyShapes(Frame& frame);
    void addGap(const std::string& machine, Role role, const Gap& gap);
    /// Adds the gaps for a pending loss, now that it is known to end before `tick`.
    void recordLoss(Origin& origin, Tick tick);
    void recordGapsBefore(Origin& origin, const Frame& frame);
    void recordLossAtEnd(Origin& origin);

    Writer m_writer;
    std::optional<Tick> m_tickLimit;
    std::optional<Tick> m_firstTick;
    Notify m_notify;
    bool m_hasReportedShape = false;
    EventNumbers m_numbers;
    EntityIds m_entityIds;
    std::vector<std::string> m_incomplete; ///< Messages from noteIncomplete(), which go into the next frame.
    std::uint64_t m_incompleteCount = 0;
    std::vector<Origin> m_origins;
    std::vector<Queue> m_queues; ///< By origin.
    std::map<std::string, Machine> m_machines;
};

} // namespace walkerscope::capturing
