#include "recordings/store/Losses.h"

#include <fmt/format.h>

namespace walkerscope {

std::vector<std::string> describeLosses(const Recording& recording, TickRange range)
{
    constexpr std::size_t mostListed = 20;
    std::vector<std::string> lines;
    Tick wholeUntil = recording.ticks().last;
    for (const MachineId id : recording.machineOrder()) {
        const MachineInfo& machine = recording.machines()[id];
        wholeUntil = std::min(wholeUntil, machine.ticks().last);
        for (const Gap& gap : machine.gaps) {
            if (gap.ticks.overlaps(range))
                lines.push_back(fmt::format("ticks {} to {} of {} are {}", gap.ticks.first, gap.ticks.last,
                                            machine.name, gap.reason == Gap::Reason::Damaged ? "damaged" : "missing"));
        }
    }
    if (lines.size() > mostListed) {
        lines[mostListed - 1] = fmt::format("and {} more gaps", lines.size() - mostListed + 1);
        lines.resize(mostListed);
    }
    if (!recording.index().finished && range.last > wholeUntil) {
        lines.push_back(recording.ticks().empty()
                            ? "it has no ending and no whole chunk; all its ticks are missing"
                            : fmt::format("it has no ending; ticks after {} may be missing", wholeUntil));
    } else if (recording.index().damagedBytes > 0 && recording.gaps().empty()) {
        lines.push_back(fmt::format("{} bytes are damaged, but no tick is lost", recording.index().damagedBytes));
    }
    return lines;
}

std::vector<std::string> describeLosses(const Document& document, TickRange range)
{
    std::vector<std::string> lines = describeLosses(*document.recording, range);
    if (document.bundle)
        lines.insert(lines.end(), document.bundle->faults.begin(), document.bundle->faults.end());
    return lines;
}

} // namespace walkerscope
