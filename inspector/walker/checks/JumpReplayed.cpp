#include "inspector/walker/checks/WalkerChecks.h"

namespace walkerscope::analysis::checks {
namespace {

class JumpReplayed : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask /*rows*/) override
    {
        if (slice.entity() == noEntity || evidence().isServer(slice.machine()))
            return;
        for (const NewCopy& copy : copies().made())
            countJudged(evidence().onServer(slice.entity(), fields::jump::number, copy.snapshot.first) > 0U ? 1 : 0);
    }

    Answer judge(MachineId machine, const Event& played) override
    {
        const auto number = jumpNumberOf(played);
        const auto copy = copies().originOf(machine, played);
        const auto had =
            copy ? evidence().onServer(played.entity, fields::jump::number, copy->snapshot.first) : std::nullopt;
        if (!number || !had || *number < 1 || *number > *had)
            return Answer::Done;
        const auto accepted =
            evidence().lastEvent(*recording().server(), played.entity, walkerEvents.jumpAccepted, {0, copy->tick},
                                 [&](const Event& event) { return jumpNumberOf(event) == number; });
        const std::string kind = played.values.text(walkerEvents.jumpPlayed["jumpKind"]);
        const std::string age =
            accepted ? fmt::format("was {} old", secondsText(copy->tick - accepted->tick)) : "had already happened";
        report(machine, played, "{machine} joined late and replayed a jump of {entity} ({0} {1}) that {2}{3}.",
               kind.empty() ? "jump" : kind, *number, age, allowanceFor(*copy));
        return Answer::Done;
    }
};

} // namespace

CheckInfo jumpReplayed()
{
    const Explanation explanation{
        .title = "{machine} joined late and replayed an old jump",
        .meaning = "A new copy starts from jump number 0, so the number in its first snapshot looks like a new jump.",
        .fix = "Take the number in the first snapshot as already seen, and play only later changes.",
        .marks = Explanation::Differences,
        .fields = {"jump.phase", "jump.burnLeft"}};
    return {"jump-replayed",
            Severity::Warning,
            "A new copy replays a jump that happened before its first snapshot",
            explanation,
            {walkerEvents.jumpPlayed},
            {{Need::OnClient, {walkerEvents.jumpPlayed.name}}, {Need::OnServer, {"jump.number"}}},
            {"jump.number", "jump.phase"},
            makeCheck<JumpReplayed>,
            true};
}

} // namespace walkerscope::analysis::checks
