#pragma once

// Which of the server's missions each segment of a client's log belongs to. Missions often have the same times, so
// this also weighs the order of the segments, the lines' clocks, and the values that both logs have.

#include "recordings/import/survey/LogSegment.h"

namespace walkerscope::logs {

/// The segments of the server, or of the machine that stands in for it, that make up one mission. There are several
/// where its log was split over files.
struct Mission {
    std::vector<const LogSegment*> segments;

    TimeRange times() const;
    std::optional<ClockTime> zeroClock(std::int64_t time) const;
};

struct Pairing {
    std::optional<std::size_t> mission;
    std::vector<std::size_t> equallyLikely; ///< Where there is none, since several would do.
    double weight = 0;                      ///< About how many of its values speak for that mission.
};

/// One for each segment. They are of one machine, and both lists are in the order of happening.
std::vector<Pairing> pairWithMissions(const std::vector<const LogSegment*>& segments,
                                      const std::vector<Mission>& missions);

/// Whether the later of one machine's segments can be of the same mission as the earlier.
bool mayFollow(const LogSegment& earlier, const LogSegment& later);

/// By how much the segment's clock is ahead of the mission's near that time, if it is of that mission; none unless
/// both have clocks.
std::optional<std::int64_t> clockLead(const LogSegment& segment, const Mission& mission, std::int64_t time);
bool isSameLead(std::int64_t a, std::int64_t b);

} // namespace walkerscope::logs
