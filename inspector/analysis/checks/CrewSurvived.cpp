#include "inspector/analysis/checks/Checks.h"
#include "protocol/Anatomy.h"

namespace walkerscope::analysis::checks {
namespace {

class CrewSurvived : public Check {
public:
    using Check::Check;

    Answer judge(MachineId machine, const Event& blast) override
    {
        const TickRange soon{blast.tick, blast.tick + evidence().allowedSkew()};
        if (recording().machines()[machine].ticks().last < soon.last)
            return Answer::Later;
        if (!evidence().watched(machine, blast.walker, soon) ||
            !(evidence().reportsEverything() || evidence().hasEvents("crew.killed")))
            return Answer::Done;
        std::vector<std::string> survivors;
        for (int seat = 0; seat < seatCount; ++seat) {
            const std::string occupant = occupantOf(machine, blast, seat);
            const auto kill = evidence().lastEvent(machine, blast.walker, "crew.killed", soon, [&](const Event& event) {
                return event.values.text("seat") == seatNames[seat] || event.values.integer("seat") == seat;
            });
            if (!occupant.empty() && !kill)
                survivors.push_back(fmt::format("the {} ({})", seatNames[seat], occupant));
        }
        if (!survivors.empty())
            report(machine, blast, "The explosion of {walker} did not kill {0}.",
                   fmt::to_string(fmt::join(survivors, " or ")));
        return Answer::Done;
    }

private:
    std::string occupantOf(MachineId machine, const Event& blast, int seat) const
    {
        if (blast.values.find(seatNames[seat]))
            return blast.values.text(seatNames[seat]);
        // The tick's own frame may already show the crew thrown out.
        const auto before = blast.tick > 0
                                ? recording().valueAt({machine, blast.walker, seatFields[seat].id}, blast.tick - 1)
                                : std::nullopt;
        return before ? toText(*before) : "";
    }
};

} // namespace

CheckInfo crewSurvived()
{
    return {"crew-survived",
            Severity::Error,
            "Someone aboard at the detonation is not killed",
            {"wreck.detonated"},
            {{Need::OnServer, {"wreck.detonated"}}, {Need::OnServer, {"crew.killed"}}, {Need::OnServer, {"seats"}}},
            {"wreck.state", "seats.gunner", "seats.commander"},
            makeCheck<CrewSurvived>};
}

} // namespace walkerscope::analysis::checks
