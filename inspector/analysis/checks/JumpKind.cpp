#include "inspector/analysis/checks/Checks.h"

namespace walkerscope::analysis::checks {
namespace {

/// A game may log an enum as its number.
std::string kindOf(const Event& event)
{
    const auto number = event.values.integer("jumpKind");
    return number ? nameOf(static_cast<JumpKind>(*number)) : event.values.text("jumpKind");
}

class WrongJumpKind : public Check {
public:
    using Check::Check;

    Answer judge(MachineId machine, const Event& played) override
    {
        const auto server = recording().server();
        const auto number = played.values.integer("number");
        if (!server || !number)
            return Answer::Done;
        const auto accepted =
            evidence().lastEvent(*server, played.walker, "jump.accepted", {0, played.tick + evidence().allowedSkew()},
                                 [&](const Event& event) { return event.values.integer("number") <= number; });
        if (!accepted || accepted->values.integer("number") != number)
            return Answer::Done;
        const std::string shown = kindOf(played);
        const std::string meant = kindOf(*accepted);
        if (!shown.empty() && !meant.empty() && shown != meant) {
            report(machine, played,
                   "{machine} played jump {0} of {walker} as a {1}, but the server accepted a {2}; this needs "
                   "\"per-value\" callbacks, which run before the kind has landed.",
                   *number, shown, meant);
        }
        return Answer::Done;
    }
};

} // namespace

CheckInfo jumpKind()
{
    return {"jump-kind",
            Severity::Error,
            "A jump is played as another kind than the server accepted",
            {"jump.played"},
            {{Need::OnClient, {"jump.played"}}, {Need::OnServer, {"jump.accepted"}}},
            {"jump.kind", "jump.phase"},
            makeCheck<WrongJumpKind>};
}

} // namespace walkerscope::analysis::checks
