#include "recordings/import/merge/CauseInference.h"

#include "protocol/codec/log/LogRecord.h"
#include "protocol/model/KindDescription.h"

namespace walkerscope::logs {
namespace {

constexpr std::size_t causesRemembered = 64;
/// A client's estimate of server time may run behind, so that an effect seems to come before its cause.
constexpr Tick clockError = logTickRate;

std::span<const CauseRule> rulesAbout(const Event& event)
{
    const KindDescription* kind = findEventKind(event.kind).kind;
    return kind ? std::span(kind->causeRules) : std::span<const CauseRule>();
}

bool fits(const CauseRule& rule, const Event& cause, const Event& effect)
{
    // On one machine the clock is exact, and an event is never the cause of another of its kind.
    if (cause.id.machine == effect.id.machine && (cause.tick > effect.tick || cause.kind == effect.kind))
        return false;
    if (!rule.sharedValue.empty() && !(cause.values.find(rule.sharedValue) && effect.values.find(rule.sharedValue)))
        return false;
    const auto agree = [&](std::string_view name) {
        return !cause.values.find(name) || !effect.values.find(name) ||
               cause.values.text(name) == effect.values.text(name);
    };
    return cause.tick <= effect.tick + clockError && agree(rule.sharedValue) && agree("number") && agree("counter");
}

} // namespace

void CauseInference::noteServerEvent(const Event& event)
{
    if (event.entity == noEntity ||
        std::ranges::none_of(rulesAbout(event), [&](const CauseRule& rule) { return rule.cause == event.kind; }))
        return;
    std::deque<Event>& recent = m_recent[{event.entity, event.kind}];
    recent.push_back(event);
    if (recent.size() > causesRemembered)
        recent.pop_front();
}

void CauseInference::infer(Event& event) const
{
    for (const CauseRule& rule : rulesAbout(event)) {
        if (event.cause || rule.effect != event.kind)
            continue;
        const auto recent = m_recent.find({event.entity, std::string(rule.cause.name)});
        if (recent == m_recent.end())
            continue;
        // Choose the last cause before the event, or else the first that seems to come after it.
        for (const Event& cause : recent->second) {
            if (fits(rule, cause, event) && (!event.cause || cause.tick <= event.tick))
                event.cause = cause.id;
        }
        if (event.cause && !event.values.find("inferred"))
            event.values.add("inferred", true);
    }
}

} // namespace walkerscope::logs
