#include "inspector/analysis/checks/general/Checks.h"

namespace walkerscope::analysis::checks {
namespace {

class RpcDropped : public Check {
public:
    using Check::Check;

    Answer judge(MachineId machine, const Event& event) override
    {
        constexpr const EventKind& dropped = commonEvents.rpcDropped;
        if (!evidence().isOfScripts() || (event.kind == dropped && !event.values.flag(dropped["byRouting"])))
            return Answer::Done;
        countJudged();
        const std::string method = event.values.text(dropped["method"]);
        if (event.kind == dropped && isFirst(machine, event, method)) {
            report(machine, event, "{machine} called {0} at {1}, and it was dropped: {2}.", method, locationOf(event),
                   event.values.text(dropped["reason"]))
                .subject = method;
        }
        return Answer::Done;
    }
};

} // namespace

CheckInfo rpcDropped()
{
    return {"rpc-dropped",
            Severity::Error,
            "The routing rules drop a script's RPC",
            {commonEvents.rpcSent, commonEvents.rpcDropped},
            {{Need::Scripts, {"a simulated run of a mod's scripts"}}},
            {},
            makeCheck<RpcDropped>};
}

} // namespace walkerscope::analysis::checks
