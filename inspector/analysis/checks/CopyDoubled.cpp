#include "inspector/analysis/checks/Checks.h"

namespace walkerscope::analysis::checks {
namespace {

class CopyDoubled : public Check {
public:
    using Check::Check;

    void inspect(const Sheet& sheet, RowMask /*rows*/) override
    {
        if (sheet.walker() == noWalker || evidence().isServer(sheet.machine()))
            return;
        for (const auto& [event, tick, otherSince] : copies().arrivals()) {
            countJudged();
            if (otherSince) {
                report(sheet.machine(), sheet.walker(), tick,
                       "{machine} made a second copy of {walker}, and still had the one from {0} before.",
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
            "A client makes a copy of a walker while it has one",
            {},
            {{Need::OnClient, {"stream.in"}}},
            {"body.position.x", "body.position.z"},
            makeCheck<CopyDoubled>};
}

} // namespace walkerscope::analysis::checks
