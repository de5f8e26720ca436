#pragma once

#include "recordings/format/Directory.h"
#include "recordings/format/EntityPages.h"

namespace walkerscope {

/// Ticks of one machine for which no values hold.
struct Gap {
    enum class Reason : std::uint8_t {
        NotReceived,
        Damaged,
        Stopped, ///< The machine was not running, so nothing is lost.
    };

    TickRange ticks;
    Reason reason = Reason::NotReceived;

    bool operator==(const Gap&) const = default;
};

/// Of gaps by rising tick, those that end at or after the tick.
std::span<const Gap> gapsFrom(const std::vector<Gap>& gaps, Tick tick);
bool overlapsAny(const std::vector<Gap>& gaps, TickRange range);

struct MachineInfo {
    std::string name;
    Role role = Role::Client;
    std::vector<NodeRef> roots; ///< The nodes that have no parent, by rising tick.
    std::vector<Gap> gaps;      ///< What is lost, by rising tick.
    std::vector<Gap> stops;     ///< From where it stopped to where it started again, likewise.

    TickRange ticks() const
    {
        return roots.empty() ? TickRange{} : TickRange{roots.front().ticks.first, roots.back().ticks.last};
    }
    /// Joins it with the gaps, or the stops, that it touches.
    void addGap(Gap gap);
    /// A gap or a stop.
    bool hasGap(TickRange range) const { return overlapsAny(gaps, range) || overlapsAny(stops, range); }
    std::vector<Gap> gapsAndStops() const;
};

/// What a recording holds and where. A finished file has it at its end; a scan can rebuild it.
struct Index {
    std::vector<MachineInfo> machines; ///< In the order they first appeared.
    EntityPages entities;
    std::vector<std::string> layers; ///< Of debug shapes, sorted.
    std::vector<ExtraColumn> extras;
    std::uint64_t earlierEventsOffset = 0; ///< 0 for none.
    std::uint64_t repeatedFrames = 0;      ///< Dropped, since their tick was already there or already sealed.
    std::uint64_t rejectedMessages = 0;
    std::uint64_t damagedBytes = 0; ///< That a scan could not read.
    bool finished = false;          ///< The writer got to its end.

    /// Adds the machine if it is new. Throws BadFrame past the limit.
    MachineInfo& machine(const std::string& name, Role role);
    /// Takes its entities, layers and extra columns.
    void learnFrom(const Directory& chunk);
};

Bytes encodeIndex(const Index& index);
/// Throws Damaged.
Index decodeIndex(ByteView payload);

Bytes encodeGapRecord(const MachineInfo& machine, const Gap& gap);
void applyGapRecord(ByteView payload, Index& index);

} // namespace walkerscope
