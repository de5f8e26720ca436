#pragma once

#include "recordings/import/LogFile.h"
#include "recordings/import/survey/LogSegment.h"

namespace walkerscope::logs {

/// Splits one machine's records in one log into segments, and picks out those whose time or number cannot be right.
/// When a record breaks the order, the next few records show whether it is a stray or a restart.
class SegmentFinder {
public:
    struct Listener {
        /// Returns a new, empty segment, whose address must not change.
        std::function<LogSegment&()> beginSegment;
        std::function<void(std::int64_t line, std::string why)> leaveOut;
        std::function<void(std::int64_t line)> skipRepeat;
    };

    explicit SegmentFinder(Listener listener) : m_listener(std::move(listener)) {}

    void add(RecordStamp stamp);
    /// Decides what can be decided, now that the log has no more lines.
    void settle(LogEnd end);
    /// Returns the first line that is still undecided.
    std::optional<std::int64_t> openLine() const;

private:
    /// The longest wait between two records since the last one with an id.
    struct Pause {
        std::int64_t length = 0;
        RecordStamp after;
        TickRange linesBefore;
        TimeRange timesBefore;
    };

    bool isOrdinary(const RecordStamp& next) const;
    bool fillsHole(const RecordStamp& next) const;
    bool isRepeat(const RecordStamp& next) const;
    bool sequenceStartsAgain(const RecordStamp& next) const;
    bool idStartsAgain(const RecordStamp& next) const;
    bool clockLeavesTimeBehind(const RecordStamp& next) const;
    /// Whether the lines' clocks went on as the time did; none without clocks.
    static std::optional<bool> clockConfirms(const RecordStamp& from, const RecordStamp& to);
    bool resumes(const RecordStamp& later) const;

    // These functions test the first undecided record.
    bool hasStraySequence() const;
    bool hasStrayTime() const;
    bool leapsAtTheEnd() const;
    bool isStrayFirst() const;
    void decideNext();
    void beginAtPause();
    void accept(const RecordStamp& stamp);

    Listener m_listener;
    std::deque<RecordStamp> m_undecided;
    LogSegment* m_segment = nullptr; ///< The current segment, which all members below describe.
    RecordStamp m_last;
    bool m_clockKeepsTime = false;
    std::int64_t m_longestStep = 0;
    std::int64_t m_highestIdTime = 0;
    std::set<std::int64_t> m_holes;     ///< The latest seq numbers that were skipped.
    std::deque<std::uint64_t> m_recent; ///< The latest records' hashes.
    Pause m_pause;
};

} // namespace walkerscope::logs
