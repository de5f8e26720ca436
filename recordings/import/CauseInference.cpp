#include "recordings/import/CauseInference.h"

#include "recordings/import/LogRecord.h"

namespace walkerscope::logs {
namespace {

constexpr std::size_t remembered = 64;
/// A client's estimate of server time may run behind, so that an effect seems to come before its cause.
constexpr Tick clockError = logTickRate;

struct Rule {
    std::string_view effect;
    std::string_view cause;
    std::string_view sharedValue; ///< Both must have it, and agree.
};

// The first rule that finds a cause wins.
constexpr Rule rules[] = {
    {"jump.played", "jump.accepted", "number"},
    {"swap.barStarted", "swap.started", "hardpoint"},
    {"swap.started", "swap.started", "hardpoint"},
    {"swap.finished", "swap.finished", "hardpoint"},
    {"swap.finished", "swap.started", "hardpoint"},
    {"swap.cancelled", "swap.cancelled", "hardpoint"},
    {"swap.cancelled", "swap.started", "hardpoint"},
    {"module.spawned", "loadout.set", "hardpoint"},
    {"module.removed", "loadout.set", "hardpoint"},
    {"wreck.collapseBegan", "wreck.set", ""},
    {"wreck.collapseBegan", "wreck.collapseBegan", ""},
    {"wreck.effects", "wreck.set", ""},
    {"wreck.effects", "wreck.effects", ""},
    {"wreck.detonated", "wreck.set", ""},
    {"wreck.burntOut", "wreck.detonated", ""},
    {"wreck.explosionShown", "wreck.detonated", ""},
};

bool fits(const Rule& rule, const Event& cause, const Event& effect)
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

void Causes::noteServerEvent(const Event& event)
{
    if (event.walker == noWalker || std::ranges::count(rules, event.kind, &Rule::cause) == 0)
        return;
    std::deque<Event>& recent = m_recent[{event.walker, event.kind}];
    recent.push_back(event);
    if (recent.size() > remembered)
        recent.pop_front();
}

void Causes::infer(Event& event) const
{
    for (const Rule& rule : rules) {
        if (event.cause || rule.effect != event.kind)
            continue;
        const auto recent = m_recent.find({event.walker, std::string(rule.cause)});
        if (recent == m_recent.end())
            continue;
        // The last that came before it, or else the first that seems to come after.
        for (const Event& cause : recent->second) {
            if (fits(rule, cause, event) && (!event.cause || cause.tick <= event.tick))
                event.cause = cause.id;
        }
        if (event.cause && !event.values.find("inferred"))
            event.values.add("inferred", true);
    }
}

} // namespace walkerscope::logs
