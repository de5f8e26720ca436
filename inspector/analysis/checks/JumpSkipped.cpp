#include "inspector/analysis/checks/Checks.h"

namespace walkerscope::analysis::checks {
namespace {

class JumpSkipped : public Check {
public:
    using Check::Check;

    Answer judge(MachineId machine, const Event& played) override
    {
        const auto number = played.values.integer("number");
        if (!number || *number < 1 || evidence().isServer(machine))
            return Answer::Done;
        const auto birth = evidence().birthOf(machine, played);
        std::optional<std::int64_t> lastDue;
        if (birth)
            lastDue = evidence().onServer(played.walker, fields::jump::number, birth->snapshot.last);

        const auto [entry, isFirst] = m_lastPlayed.try_emplace({machine, played.walker});
        const auto [tick, previous] = std::exchange(entry->second, {played.tick, *number});
        if (!isFirst && (birth ? tick >= birth->tick : evidence().watched(machine, played.walker, {tick, played.tick})))
            lastDue = std::max(previous, lastDue.value_or(0));
        if (lastDue && *number - 1 > *lastDue) {
            const std::int64_t skipped = *number - 1 - *lastDue;
            report(machine, played,
                   "{machine} went from jump {0} of {walker} straight to jump {1}, and never played {2}{3}.", *lastDue,
                   *number, skipped == 1 ? fmt::format("jump {}", *number - 1) : fmt::format("the {} between", skipped),
                   birth && *lastDue != previous ? allowanceFor(*birth) : "");
        }
        return Answer::Done;
    }

private:
    std::map<std::pair<MachineId, WalkerId>, std::pair<Tick, std::int64_t>> m_lastPlayed;
};

} // namespace

CheckInfo jumpSkipped()
{
    return {"jump-skipped",
            Severity::Warning,
            "A copy leaves a jump unplayed",
            {"jump.played"},
            {{Need::OnClient, {"jump.played"}}, {Need::OnServer, {"jump.number"}}},
            {"jump.number", "jump.phase"},
            makeCheck<JumpSkipped>};
}

} // namespace walkerscope::analysis::checks
