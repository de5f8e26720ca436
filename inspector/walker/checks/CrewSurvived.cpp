#include "inspector/walker/checks/WalkerChecks.h"
#include "protocol/walker/Anatomy.h"

#include <fmt/ranges.h>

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
        if (!evidence().watched(machine, blast.entity, soon) ||
            !(evidence().reportsEverything() || evidence().hasEvents(walkerEvents.crewKilled)))
            return Answer::Done;
        std::vector<std::string> survivors;
        for (int seat = 0; seat < seatCount; ++seat) {
            const std::string occupant = occupantOf(machine, blast, seat);
            const auto kill =
                evidence().lastEvent(machine, blast.entity, walkerEvents.crewKilled, soon, [&](const Event& event) {
                    return event.values.text(walkerEvents.crewKilled["seat"]) == seatNames[seat] ||
                           event.values.integer(walkerEvents.crewKilled["seat"]) == seat;
                });
            countJudged(occupant.empty() ? 0 : 1);
            if (!occupant.empty() && !kill)
                survivors.push_back(fmt::format("the {} ({})", seatNames[seat], occupant));
        }
        if (!survivors.empty())
            report(machine, blast, "The explosion of {entity} did not kill {0}.",
                   fmt::to_string(fmt::join(survivors, " or ")));
        return Answer::Done;
    }

private:
    std::string occupantOf(MachineId machine, const Event& blast, int seat) const
    {
        if (blast.values.find(seatNames[seat]))
            return blast.values.text(seatNames[seat]);
        // The tick's own frame may already show the crew thrown out, and a sample from long before may be out of date.
        const FieldInfo& field = recording().fields()[seatFields[seat].id];
        const Samples seen = samplesOf(evidence(), {machine, blast.entity, field.id}, {blast.tick - 1, blast.tick - 1});
        if (!seen.whole())
            return "";
        const auto textOf = [&](const Samples::Sample& at) {
            return toText(*(*at.slice)[field.id].value(at.row, field));
        };
        const std::string before = textOf(seen.all.front());
        const bool isRecent = seen.all.front().tick() >= blast.tick - 1 - evidence().ticksOf(0.05) ||
                              evidence().isLoggedOnChange(machine, blast.entity, blast.tick - 1);
        return isRecent || textOf(seen.all.back()) == before ? before : "";
    }
};

} // namespace

CheckInfo crewSurvived()
{
    const Explanation explanation{.title = "A crew member survives the explosion",
                                  .meaning = "The search for the crew missed a seat. Seats on turrets and other child "
                                             "entities are not found by looking at the root alone.",
                                  .fix = "Search the whole entity hierarchy for occupied seats."};
    return {"crew-survived",
            Severity::Error,
            "Someone aboard at the detonation is not killed",
            explanation,
            {walkerEvents.wreckDetonated},
            {{Need::OnServer, {walkerEvents.wreckDetonated.name}},
             {Need::OnServer, {walkerEvents.crewKilled.name}},
             {Need::OnServer, {"seats"}}},
            {"wreck.state", "seats.gunner", "seats.commander"},
            makeCheck<CrewSurvived>};
}

} // namespace walkerscope::analysis::checks
