#pragma once

#include "recordings/Feed.h"
#include "recordings/Writer.h"

#include <functional>
#include <map>
#include <utility>

namespace walkerscope {

/// Writes all that a feed brings into a recording, and starts another for each new run. For one thread.
class Capture {
public:
    /// Asked for each run's file.
    using Namer = std::function<Path(const Header&)>;

    Capture(std::unique_ptr<Feed> feed, Namer namer, std::optional<Tick> tickLimit = {});

    /// Returns whether anything was added. Throws Error if a write fails.
    bool poll(std::chrono::milliseconds patience);
    /// Finishes the present recording, if there is one.
    void finish();

    /// Of the origin that is worst off.
    LinkState state() const;
    /// The names of the origins that are stale, or have not been heard at all.
    std::vector<std::string> silentOrigins() const;
    /// The run has ended, or the tick limit is reached.
    bool done() const;
    Feed& feed() { return *m_feed; }
    /// Null until a header has come.
    Writer* writer() { return m_writer.get(); }
    const Path& path() const { return m_path; }
    /// Refusals, rejected messages and losses since the last call, a line each.
    std::vector<std::string> takeNotices() { return std::exchange(m_notices, {}); }

private:
    struct Seen {
        Role role;
        Tick lastTick;
        bool lossSince = false;
        bool wasSending = false; ///< When that loss began.
    };

    struct Origin {
        bool hasHeader = false;
        bool lossPending = false;
        bool pastLimit = false;
        Tick nextTick = 0;
        TickRange lastLoss;
        std::map<std::string, Seen> machines;
    };

    void begin(Origin& origin, const Header& header);
    void take(Origin& origin, Frame frame);
    void take(const StatedGap& stated);
    void noticeLoss();
    void reject(const std::string& reason);
    /// For a loss that is pending, now that it is known to end before `tick`.
    void stateLoss(Origin& origin, Tick tick);
    void stateLossBefore(Origin& origin, const Frame& frame);
    void stateLossAtEnd(Origin& origin);

    std::unique_ptr<Feed> m_feed;
    Namer m_namer;
    std::optional<Tick> m_tickLimit;
    std::optional<Tick> m_firstTick;
    std::vector<Origin> m_origins;
    std::unique_ptr<Writer> m_writer;
    bool m_finished = false;
    Path m_path;
    std::vector<std::string> m_notices;
    std::optional<Writer::Clock::time_point> m_lastLossAt;
};

} // namespace walkerscope
