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

    /// The origins, in the order in which to take what has arrived: the server's last, so that the clients' last
    /// frames of a mission come before its end.
    std::vector<std::size_t> order() const;
    void begin(std::size_t origin, Header header);
    void take(std::size_t origin, Part part);
    /// After each round over the origins. Returns whether frames that were held are now written.
    bool endRound();
    void finish();

    /// Null until a header has come.
    RunWriter* run() const { return m_run.get(); }
    bool isRunning() const { return m_run && !m_finished; }
    /// None of its frames are getting into the recording.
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
        std::map<std::string, Sent> sent; ///< Since its last break.
        ClientSegment segment;
        std::optional<Tick> launchedAt; ///< Of a launch that no run has been told of.
        bool toldOfLeavingOut = false;

        // Within the present run.
        bool hasBegun = false;
        bool isKnownToRun = false;
        bool hasLeftOut = false; ///< Since its last frame that was written.
        std::map<std::string, Sent> written;
    };

    bool isClient(const Source& source) const { return m_server && &source != m_server; }
    bool isSilent(const Source& source) const;
    void beginRun(Source& starter, const Header& header);
    /// Reports what a header that came too late for the recording's has in addition.
    void compareWithRun(const Source& source, const Header& header);
    void beginRunAt(Source& starter, Tick tick);
    void endRun();
    /// Begins a new run or segment if the frame calls for one. False if it is to be left out.
    bool place(Source& source, std::size_t origin, const Frame& frame);
    bool hasJoinedAnew(const Frame& frame, Tick step) const;
    void beginSegment(Source& source, Membership membership);
    /// For a segment that cannot be held any longer.
    void settle(Source& source);
    void join(Source& source);
    void pass(Source& source, std::size_t origin, Part part);
    void tellOfLeavingOut(Source& source);

    const Feed& m_feed;
    Opener m_opener;
    Notify m_notify;
    std::vector<Source> m_sources;
    std::vector<Source*> m_sourceOf; ///< By origin.
    Source* m_server = nullptr;
    Mission m_mission;
    Header m_runHeader;   ///< Without its scenario.
    Tick m_endBefore = 0; ///< Of the mission before.
    int m_launches = 0;
    std::unique_ptr<RunWriter> m_run;
    bool m_finished = false;
};

} // namespace walkerscope::capturing
