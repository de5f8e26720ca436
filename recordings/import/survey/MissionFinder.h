#pragma once

#include "recordings/import/survey/Pairing.h"
#include "recordings/import/survey/Survey.h"

#include <chrono>

namespace walkerscope::logs {

/// The missions in the logs, and which of them each record belongs to. The server's restarts decide; with no server,
/// those of the machine that has most.
class MissionFinder {
public:
    explicit MissionFinder(const Survey& survey) : m_survey(survey) {}

    /// Places all that the survey has found. Throws Error if two logs are one machine at the same time.
    void placeAll();
    /// Places what it has found since, which is being written now, and so is of the newest mission or of a next one.
    void placeNew();

    std::size_t count() const { return m_missions.size(); }
    /// None for a segment that is not placed.
    std::optional<std::size_t> missionOf(const LogSegment& segment, std::int64_t time) const;
    /// For a segment that is not placed: the missions that it might as well be of.
    std::vector<std::size_t> candidatesFor(const LogSegment& segment) const;
    /// Whether a later segment of the same game is there, so that waiting for this one's mission is no use.
    bool isOver(const LogSegment& segment) const { return m_places.contains(&segment) && m_places.at(&segment).next; }
    /// From its first record to its last, on any machine.
    TimeRange timesOf(std::size_t mission) const;
    /// Whether the machine has records in the mission from before the time, and until `grace` before it.
    bool isRunning(const std::string& machine, std::size_t mission, std::int64_t time, std::int64_t grace) const;

private:
    using Clock = std::chrono::steady_clock;

    struct Place {
        Pairing pairing;
        const LogSegment* previous = nullptr; ///< Of the same machine and game, like the next.
        const LogSegment* next = nullptr;
        bool leads = false;
        Clock::time_point found = Clock::now();
        std::uint64_t recordsWhenFound = 0;
    };

    using Segments = std::vector<const LogSegment*>;
    /// One machine's, in the order of their launch folders, or else of their clocks, or else of their times.
    struct Logs {
        std::vector<Segments> all;
        bool areLaunches = false;
        bool haveClocks = false;
    };

    void takeNewSegments();
    Logs logsOf(const std::string& machine) const;
    void placeClient(const std::string& machine);
    void placeLeaders();
    void lead(const LogSegment& segment, bool beginsMission);
    void placeAsNew(const LogSegment& segment);
    void resolveOverlaps();
    bool runsOnInto(const LogSegment& segment, std::size_t from, std::size_t to) const;

    const Survey& m_survey;
    std::vector<Mission> m_missions;
    std::map<const LogSegment*, Place> m_places;
    std::map<std::pair<std::size_t, std::string>, std::vector<const LogSegment*>> m_series; ///< By series and machine.
    std::string m_leader;
};

} // namespace walkerscope::logs
