#pragma once

#include "recordings/capture/Feed.h"
#include "recordings/store/Writer.h"

#include <functional>
#include <map>
#include <utility>

namespace walkerscope {

namespace capturing {
class MissionRouter;
}

/// Writes all that a feed brings into a recording, and starts another for each new run. For one thread.
class Capture {
public:
    /// Returns the path of each run's file.
    using Namer = std::function<Path(const Header&)>;

    Capture(std::unique_ptr<Feed> feed, Namer namer, std::optional<Tick> tickLimit = {});
    ~Capture();

    /// Returns whether anything was added. Throws Error if a write fails.
    bool poll(std::chrono::milliseconds timeout);
    /// Finishes the current recording, if there is one.
    void finish();

    /// Returns the worst state of any origin.
    LinkState state() const;
    /// Returns the names of the origins that are stale, or have sent nothing yet.
    std::vector<std::string> silentOrigins() const;
    /// Whether the run has ended, or the tick limit is reached.
    bool done() const;
    Feed& feed() { return *m_feed; }
    /// Returns the current recording's writer, or null until a header has arrived.
    Writer* writer();
    const Path& path() const { return m_path; }
    /// Returns the refusals, rejected messages and losses since the last call, one line for each.
    std::vector<std::string> takeNotices() { return std::exchange(m_notices, {}); }

private:
    void take(std::size_t origin, Feed::Delivery delivery);
    void noticeLoss();
    /// Holds the first deliveries until every publisher has sent its header or has had time to, and gives each header
    /// what the others declare. Returns what may be taken now.
    std::vector<std::vector<Feed::Delivery>> gatherHeaders(std::vector<std::vector<Feed::Delivery>> arrived);

    std::unique_ptr<Feed> m_feed;
    std::unique_ptr<capturing::MissionRouter> m_missions;
    Path m_path;
    std::vector<std::string> m_notices;
    std::vector<std::vector<Feed::Delivery>> m_held; ///< By origin.
    std::optional<Writer::Clock::time_point> m_heldSince;
    bool m_hasBegun = false;
    std::map<std::size_t, Header> m_headers; ///< Each origin's latest header.
    std::optional<Writer::Clock::time_point> m_lastLossAt;
};

} // namespace walkerscope
