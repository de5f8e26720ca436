#include "inspector/walker/checks/WalkerChecks.h"
#include "protocol/walker/Anatomy.h"

#include <fmt/ranges.h>

namespace walkerscope::analysis::checks {
namespace {

class LoadoutSpill : public Check {
public:
    using Check::Check;

    Answer judge(MachineId machine, const Event& set) override
    {
        // Refusing an index that does not fit is correct, so it counts as a passed case.
        if (set.kind == walkerEvents.loadoutRefused) {
            countJudged();
            return Answer::Done;
        }
        const auto hardpoint = set.values.integer(walkerEvents.loadoutSet["hardpoint"]);
        const auto before = set.values.integer(walkerEvents.loadoutSet["before"]);
        const auto after = set.values.integer(walkerEvents.loadoutSet["after"]);
        if (!hardpoint || !before || !after || *hardpoint < 0 || *hardpoint >= hardpointCount)
            return Answer::Done;
        countJudged();
        const auto spilled =
            static_cast<std::uint32_t>(*before ^ *after) & ~(slotMask << *hardpoint * bitsPerHardpoint);
        if (spilled == 0)
            return Answer::Done;
        std::vector<std::string> victims;
        for (int other = 0; other < hardpointCount; ++other) {
            if (slotOf(spilled, other) != 0)
                victims.push_back(fmt::format("the {} from {} to {}", hardpoints[other].name, slotOf(*before, other),
                                              slotOf(*after, other)));
        }
        if (victims.empty())
            victims.emplace_back("bits above the last hardpoint");
        report(machine, set, "Setting the {0} of {entity} to index {1} also changed {2} (word {3} to {4}).",
               hardpoints[*hardpoint].name, set.values.text(walkerEvents.loadoutSet["index"]),
               fmt::to_string(fmt::join(victims, " and ")), *before, *after);
        return Answer::Done;
    }
};

} // namespace

CheckInfo loadoutSpill()
{
    const Explanation explanation{
        .title = "Setting one hardpoint changed another",
        .meaning = "Each hardpoint has five bits of the loadout word. An index above 31 does not fit, and its high "
                   "bits land in the next hardpoint.",
        .fix = "Refuse an index that does not fit its slot, and mask the index before shifting it.",
        .marks = Explanation::Values};
    return {"loadout-spill",
            Severity::Error,
            "Setting one hardpoint changes bits outside its slot",
            explanation,
            {walkerEvents.loadoutSet, walkerEvents.loadoutRefused},
            {{Need::Anywhere, {walkerEvents.loadoutSet.name, walkerEvents.loadoutRefused.name}}},
            {"loadout.word"},
            makeCheck<LoadoutSpill>};
}

} // namespace walkerscope::analysis::checks
