#include "inspector/analysis/checks/general/Checks.h"

namespace walkerscope::analysis::checks {
namespace {

class CopyDoubled : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask /*rows*/) override
    {
        if (slice.entity() == noEntity || evidence().isServer(slice.machine()))
            return;
        for (const auto& [event, tick, otherSince] : copies().arrivals()) {
            countJudged();
            if (otherSince) {
                report(slice.machine(), slice.entity(), tick,
                       "{machine} made a second copy of {entity}, and still had the one from {0} before.",
                       secondsText(tick - *otherSince))
                    .event = event;
            }
        }
    }
};

} // namespace

CheckInfo copyDoubled()
{
    return {"copy-doubled",
            Severity::Error,
            "A client makes a copy of an entity while it has one",
            {},
            {{Need::OnClient, {commonEvents.streamIn.name}}},
            {"body.position.x", "body.position.z"},
            makeCheck<CopyDoubled>};
}

} // namespace walkerscope::analysis::checks
