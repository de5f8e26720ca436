#include "inspector/walker/checks/WalkerChecks.h"

namespace walkerscope::analysis::checks {
namespace {

class SoundSwallowed : public Check {
public:
    using Check::Check;

    Answer judge(MachineId machine, const Event& request) override
    {
        const TickRange soon{request.tick, request.tick + evidence().ticksOf(0.5)};
        const std::string sound = request.values.text(walkerEvents.soundRequested["sound"]);
        const auto started =
            evidence().lastEvent(machine, request.entity, walkerEvents.soundStarted, soon, [&](const Event& event) {
                return event.cause ? event.cause == request.id
                                   : event.values.text(walkerEvents.soundStarted["sound"]) == sound;
            });
        if (started) {
            countJudged();
            return Answer::Done;
        }
        if (recording().machines()[machine].ticks().last < soon.last)
            return Answer::Later;
        if (evidence().watched(machine, request.entity, soon) &&
            (evidence().reportsEverything() || evidence().hasEvents(walkerEvents.soundStarted))) {
            const std::string busy = request.values.text(walkerEvents.soundRequested["playing"]);
            report(machine, request, "The {0} sound of {entity} never started on {machine}{1}.", sound,
                   busy.empty() || busy == "none"
                       ? ""
                       : fmt::format(", since its source was still playing the {} sound", busy));
        }
        return Answer::Done;
    }
};

} // namespace

CheckInfo soundSwallowed()
{
    const Explanation explanation{
        .title = "A sound never starts on {machine}",
        .meaning = "The sound was requested on a source that was still playing another sound, so it was dropped.",
        .fix = "Give sounds that can overlap separate sources, or stop the earlier sound first.",
        .marks = Explanation::Values,
        .fields = {"sound.body"}};
    return {"sound-swallowed",
            Severity::Warning,
            "A requested sound never starts",
            explanation,
            {walkerEvents.soundRequested},
            {{Need::Anywhere, {walkerEvents.soundRequested.name}}, {Need::Anywhere, {walkerEvents.soundStarted.name}}},
            {"sound.body", "jump.phase"},
            makeCheck<SoundSwallowed>};
}

} // namespace walkerscope::analysis::checks
