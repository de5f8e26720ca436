#include "inspector/walker/figure/Status.h"

#include "inspector/analysis/text/NumberText.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::ui {

QString statusOf(const State& walker)
{
    using namespace fields;
    const auto time = walker.get(wreck::time);
    if (walker.orZero(wreck::state) == WreckState::Collapsing)
        return time ? qformat("collapsing {:.2f} s", *time) : "collapsing";
    if (walker.orZero(wreck::state) == WreckState::Exploded)
        return "wreck";
    if (walker.orZero(jump::phase) != JumpPhase::Ground)
        return nameOf(walker.orZero(jump::phase));
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
        if (const float progress = walker.orZero(loadout::swapProgress[hardpoint]); progress > 0)
            return qformat("swapping {:.0f} %", 100 * progress);
    }
    if (walker.orZero(body::parked))
        return "parked";
    const float kmh = walker.get(body::velocity).value_or(Vec3()).horizontal().length() * 3.6F;
    return kmh >= 0.5F ? qs(analysis::formatNumber(kmh, 0) + " km/h") : "";
}

} // namespace walkerscope::ui
