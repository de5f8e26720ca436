#pragma once

#include "recordings/import/merge/MissionLog.h"
#include "recordings/import/survey/MissionFinder.h"

#include <queue>

namespace walkerscope::logs {

/// The second pass: reads the logs in step, as far as the survey has come, and hands each record to its mission.
class Merger {
public:
    Merger(const MissionFinder& missions, MissionLog::Setup setup) : m_missions(missions), m_setup(std::move(setup)) {}

    /// Reads this log of the survey too from now on.
    void open(std::size_t log, LogEnd end);
    /// Also says that the survey may have gone on, so that every log is worth another look.
    void setEnd(std::size_t log, LogEnd end);
    /// Takes one record from the log that is furthest behind. False if none has any.
    bool step();
    /// Hands on the frames that are held back for the machines of a log that has no more for now.
    void flush(std::size_t log);
    /// Stops reading a log, and forgets what it still has.
    void drop(std::size_t log);
    /// Hands on all that is left.
    void finish();
    std::uint64_t bytesRead() const;

private:
    struct Log {
        std::unique_ptr<LogFile> file;
        LogEnd end = LogEnd::Growing;
        std::unique_ptr<LogRecord> next;
        const LogSegment* segment = nullptr;       ///< Of `next`, like the mission.
        std::optional<std::size_t> mission;        ///< None while it waits for one.
        std::map<std::string, std::int64_t> lost;  ///< For each machine, since its last record.
        std::map<std::string, std::size_t> lastIn; ///< For each machine, the mission of its last record.
    };

    /// Of a log's next record: the mission, the time, and the log's number.
    using Place = std::tuple<std::size_t, std::int64_t, std::size_t>;

    /// Puts the log in the queue, if it has a record.
    void enqueue(std::size_t number);
    /// Reads on to a record that has its mission. False if there is none for now.
    bool prepare(std::size_t number, Log& log);
    void leaveOut(std::size_t number, const Log& log, const char* why);
    void loseEnds(Log& log);
    void admit(std::size_t number, Log& log);
    void placeEngineLine(const Log& log, Entry& entry);
    MissionLog& missionLog(std::size_t mission);

    const MissionFinder& m_missions;
    MissionLog::Setup m_setup;
    std::map<std::size_t, Log> m_logs;
    std::priority_queue<Place, std::vector<Place>, std::greater<>> m_queue;
    bool m_queueIsStale = false;
    std::map<std::size_t, MissionLog> m_missionLogs;
    std::set<const LogSegment*> m_reported;
    std::size_t m_present = 0; ///< The newest mission that has been given a record.
    Tick m_released = 0;
};

} // namespace walkerscope::logs
