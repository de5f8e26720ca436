#include "inspector/walker/checks/WalkerChecks.h"

namespace walkerscope::analysis::checks {
namespace {

/// Returns the name of the event's jump kind. A game may log an enum as its number.
std::string kindOf(const Event& event)
{
    const auto number = event.values.integer(walkerEvents.jumpAccepted["jumpKind"]);
    return number ? nameOf(static_cast<JumpKind>(*number)) : event.values.text(walkerEvents.jumpAccepted["jumpKind"]);
}

class WrongJumpKind : public Check {
public:
    using Check::Check;

    Answer judge(MachineId machine, const Event& played) override
    {
        const auto server = recording().server();
        const auto number = jumpNumberOf(played);
        if (!server || !number)
            return Answer::Done;
        const Tick soon = played.tick + evidence().allowedSkew();
        const auto accepted = acceptanceOf(*server, played, *number);
        if (!accepted)
            return recording().machines()[*server].ticks().last < soon ? Answer::Later : Answer::Done;
        const std::string shown = kindOf(played);
        const std::string meant = kindOf(*accepted);
        if (shown.empty() || meant.empty())
            return Answer::Done;
        countJudged(machine == server ? 0 : 1);
        if (shown != meant) {
            report(machine, played, "{machine} played jump {0} of {entity} as a {1}, but the server accepted a {2}.{3}",
                   *number, shown, meant, evidence().reportsEverything() ? perValueHint : "");
        }
        return Answer::Done;
    }

private:
    /// Finds the server's `jump.accepted` event by the jump's number, so that a wrong clock does not matter. A
    /// respawned walker counts from 1 again, so after a loss the number may belong to another jump.
    std::optional<Event> acceptanceOf(MachineId server, const Event& played, std::int64_t number) const
    {
        const Tick soon = played.tick + evidence().allowedSkew();
        auto accepted = evidence().lastEvent(server, played.entity, walkerEvents.jumpAccepted, {0, soon},
                                             [&](const Event& event) { return jumpNumberOf(event) <= number; });
        if (!evidence().reportsEverything() && (!accepted || jumpNumberOf(*accepted) != number)) {
            accepted = evidence().firstEvent(server, played.entity, walkerEvents.jumpAccepted, {soon, maxTick},
                                             [&](const Event& event) { return jumpNumberOf(event) >= number; });
            const TickRange between{played.tick - evidence().allowedLag(), accepted ? accepted->tick : 0};
            if (!covers(recording(), server, between) || !evidence().watched(server, played.entity, between))
                return std::nullopt;
        }
        if (!accepted || jumpNumberOf(*accepted) != number)
            return std::nullopt;
        const bool isOld = accepted->tick < played.tick - evidence().allowedLag();
        return isOld && recording().hasGap(server, {accepted->tick, played.tick}) ? std::nullopt : accepted;
    }
};

} // namespace

CheckInfo jumpKind()
{
    const Explanation explanation{
        .title = "{machine} played the wrong kind of jump",
        .meaning = "The jump's number and its kind are separate values. The number's callback ran before the kind had "
                   "arrived, so the client played the previous kind.",
        .fix =
            "Read the kind after all values of the update have arrived, or send the number and the kind as one value.",
        .marks = Explanation::Differences,
        .fields = {"jump.phase", "jump.burnLeft"}};
    return {"jump-kind",
            Severity::Error,
            "A client plays a different kind of jump than the server accepted",
            explanation,
            {walkerEvents.jumpPlayed},
            {{Need::OnClient, {walkerEvents.jumpPlayed.name}}, {Need::OnServer, {walkerEvents.jumpAccepted.name}}},
            {"jump.kind", "jump.phase"},
            makeCheck<WrongJumpKind>};
}

} // namespace walkerscope::analysis::checks
