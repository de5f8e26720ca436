#include "inspector/walker/checks/WalkerChecks.h"

namespace walkerscope::analysis::checks {
namespace {

class BeamDirection : public Check {
public:
    using Check::Check;

    Answer judge(MachineId machine, const Event& test) override
    {
        const auto direction = test.values.vector(walkerEvents.beamTested["direction"]);
        // Refusing such a beam is correct, so it counts as a passed case.
        if (direction || test.kind == walkerEvents.beamRefused)
            countJudged();
        if (!direction || test.kind == walkerEvents.beamRefused || std::abs(direction->length() - 1) <= 0.001F)
            return Answer::Done;
        // One beam is tested against every bubble, so report it only once.
        const std::string beam = fmt::format("{} {} {} {} {} {}", machine, test.tick, test.cause.text(), direction->x,
                                             direction->y, direction->z);
        if (std::exchange(m_lastBeam, beam) == beam)
            return Answer::Done;
        const auto distance = test.values.number(walkerEvents.beamTested["distance"]);
        report(machine, test,
               "A beam was tested against the bubble of {entity} with a direction of length {0}, not 1, which gave "
               "{1}{2}.",
               formatNumber(direction->length(), 4), test.values.text(walkerEvents.beamTested["outcome"]),
               distance ? " at distance " + formatNumber(*distance) : "");
        return Answer::Done;
    }

private:
    std::string m_lastBeam;
};

} // namespace

CheckInfo beamDirection()
{
    const Explanation explanation{.title = "A beam's direction is not of length 1",
                                  .meaning = "The shield's ray test measures distance in lengths of the direction, so "
                                             "the beam reaches too far or not far enough.",
                                  .fix = "Normalise the direction before the test, and refuse a direction of length 0.",
                                  .marks = Explanation::Values};
    return {"beam-direction",
            Severity::Error,
            "A beam is tested with a direction whose length is not 1",
            explanation,
            {walkerEvents.beamTested, walkerEvents.beamRefused},
            {{Need::Anywhere, {walkerEvents.beamTested.name}}},
            {"shield.points"},
            makeCheck<BeamDirection>};
}

} // namespace walkerscope::analysis::checks
