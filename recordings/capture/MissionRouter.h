#pragma once

#include "recordings/capture/ClientSegment.h"

namespace walkerscope::capturing {

/// Decides which recording each frame goes into. Where there is a server, its missions decide, and a client that
/// starts again stays in the recording. Where there is none, every restart begins another.
class MissionRouter {
public:
    /// Makes the writer of each new run.
    using Opener = std::function<std::unique_ptr<RunWriter>(const Header&)>;

    MissionRouter(const Feed& feed, Opener opener, Notify notify);

    /// Returns the origins in the order in which to take what has arrived: the server's last, so that the clients' last
    /// frames of a mission come before its end.
    std::vector<std::size_t> order() const;
    void begin(std::size_t origin, Header header);
    void take(std::size_t origin, Part part);
    /// Call after each round over the origins. Returns whether frames that were held are now written.
    bool endRound();
    void finish();

    /// Returns the current run's writer, or null until a header has arrived.
    RunWriter* run() const { return m_run.get(); }
    bool isRunning() const { return m_run && !m_finished; }
    /// Whether none of the origin's frames are getting into the recording.
    bool leavesOut(std::size_t origin) const;

private:
    using Membership = ClientSegment::Membership;

    struct Sent {
        Role role = Role::Client;
        Tick lastTick = 0;
    };

    /// One publisher, or all the logs.
    struct Source {
        std::vector<std::size_t> origins;
        std::string name;
        bool isPublisher = false;
        Header header;
        std::map<std::string, Sent> sent; ///< What each machine has sent since the source's last break.
        ClientSegment segment;
        std::optional<Tick> launchedAt; ///< The first tick of a launch that has not been passed to a run yet.
        bool hasReportedLeftOut = false;

        // The members below are reset for each run.
        bool hasBegun = false;
        bool isKnownToRun = false;
        bool hasLeftOut = false; ///< Frames were left out since the last one that was written.
        std::map<std::string, Sent> written;
    };

    bool isClient(const Source& source) const { return m_server && &source != m_server; }
    bool isSilent(const Source& source) const;
    void beginRun(Source& starter, const Header& header);
    /// Reports what a late header has that the recording's header lacks.
    void compareWithRun(const Source& source, const Header& header);
    void beginRunAt(Source& starter, Tick tick);
    void endRun();
    /// Begins a new run or segment if the frame needs one. Returns false if the frame must be left out.
    bool route(Source& source, std::size_t origin, const Frame& frame);
    bool hasRejoined(const Frame& frame, Tick step) const;
    void beginSegment(Source& source, Membership membership);
    /// Joins or drops a segment that cannot be held any longer.
    void settle(Source& source);
    void join(Source& source);
    void pass(Source& source, std::size_t origin, Part part);
    void reportLeftOut(Source& source);

    const Feed& m_feed;
    Opener m_opener;
    Notify m_notify;
    std::vector<Source> m_sources;
    std::vector<Source*> m_sourceOf; ///< By origin.
    Source* m_server = nullptr;
    Mission m_mission;
    Header m_runHeader;   ///< The current run's header, without its scenario.
    Tick m_endBefore = 0; ///< The last tick of the previous mission.
    int m_launches = 0;
    std::unique_ptr<RunWriter> m_run;
    bool m_finished = false;
};

} // namespace walkerscope::capturing
