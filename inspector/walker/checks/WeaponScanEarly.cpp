#include "inspector/walker/checks/WalkerChecks.h"
#include "protocol/model/LogKeys.h"
#include "protocol/walker/WalkerDescription.h"

namespace walkerscope::analysis::checks {
namespace {

class WeaponScanEarly : public Check {
public:
    using Check::Check;

    Answer judge(MachineId machine, const Event& scan) override
    {
        const auto hardpoint = scan.values.integer(walkerEvents.weaponsRescanned["hardpoint"]);
        const auto spawn = evidence().lastEvent(
            machine, scan.entity, walkerEvents.moduleSpawned, {scan.tick, scan.tick}, [&](const Event& event) {
                return event.values.integer(walkerEvents.moduleSpawned["hardpoint"]) == hardpoint &&
                       event.id.counter < scan.id.counter;
            });
        countJudged(hardpoint ? 1 : 0);
        if (hardpoint && spawn && spawn->values.integer(logKeys::moved) == scan.values.integer(logKeys::moved)) {
            const auto wait = header().tuningNumber("loadout.rescan_delay");
            report(machine, scan,
                   "{machine} scanned the {0} of {entity} for weapons in the tick of its spawn{1}. In that tick, the "
                   "module's "
                   "transform is not valid yet.",
                   hardpointName(*hardpoint), wait ? fmt::format(" and not {} s later", formatNumber(*wait)) : "");
        }
        return Answer::Done;
    }
};

} // namespace

CheckInfo weaponScanEarly()
{
    const Explanation explanation{.title = "A weapon is scanned before it is in place",
                                  .meaning = "A module is placed one frame after it is spawned. A scan in the same "
                                             "tick stores the wrong muzzle position.",
                                  .fix = "Delay the scan until the module has been placed.",
                                  .marks = Explanation::Values,
                                  .fields = {"loadout.weapons"}};
    return {
        "weapon-scan-early",
        Severity::Error,
        "A hardpoint is scanned for weapons in the tick of its spawn",
        explanation,
        {walkerEvents.weaponsRescanned},
        {{Need::Anywhere, {walkerEvents.weaponsRescanned.name}}, {Need::Anywhere, {walkerEvents.moduleSpawned.name}}},
        {"loadout.word", "loadout.weapons"},
        makeCheck<WeaponScanEarly>};
}

} // namespace walkerscope::analysis::checks
