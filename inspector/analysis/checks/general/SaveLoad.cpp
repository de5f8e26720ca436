#include "inspector/analysis/checks/general/Checks.h"

namespace walkerscope::analysis::checks {
namespace {

class SaveLoad : public Check {
public:
    using Check::Check;

    Answer judge(MachineId machine, const Event& loaded) override
    {
        countJudged();
        const std::string mismatch = loaded.values.text(commonEvents.stateLoaded["mismatch"]);
        const std::string owner = loaded.values.text(commonEvents.stateLoaded["class"]);
        if (!mismatch.empty() && isFirst(machine, loaded, owner))
            report(machine, loaded, "On {machine}, at {0}, {1}.", locationOf(loaded), mismatch).subject = owner;
        return Answer::Done;
    }
};

} // namespace

CheckInfo saveLoad()
{
    const Explanation explanation{
        .title = "{machine} loads other data than was saved",
        .meaning = "RplLoad reads other types or numbers of bits than RplSave wrote, so a late joiner gets wrong "
                   "values from that point on.",
        .fix =
            "Read the same values in RplLoad as RplSave writes, in the same order and with the same numbers of bits."};
    return {"save-load",
            Severity::Error,
            "A script loads different types or bit counts than it saved",
            explanation,
            {commonEvents.stateLoaded},
            {{Need::Scripts, {"a simulated run of a mod's scripts"}}},
            {},
            makeCheck<SaveLoad>};
}

} // namespace walkerscope::analysis::checks
