#include "protocol/walker/WalkerDescription.h"

#include "protocol/schema/Fields.h"
#include "protocol/walker/Anatomy.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope {
namespace {

std::vector<CauseRule> walkerCauseRules()
{
    const WalkerEvents& events = walkerEvents;
    return {
        {events.jumpPlayed, events.jumpAccepted, "number"},
        {events.swapBarStarted, events.swapStarted, "hardpoint"},
        {events.swapStarted, events.swapStarted, "hardpoint"},
        {events.swapFinished, events.swapFinished, "hardpoint"},
        {events.swapFinished, events.swapStarted, "hardpoint"},
        {events.swapCancelled, events.swapCancelled, "hardpoint"},
        {events.swapCancelled, events.swapStarted, "hardpoint"},
        {events.moduleSpawned, events.loadoutSet, "hardpoint"},
        {events.moduleRemoved, events.loadoutSet, "hardpoint"},
        {events.wreckCollapseBegan, events.wreckSet},
        {events.wreckCollapseBegan, events.wreckCollapseBegan},
        {events.wreckEffects, events.wreckSet},
        {events.wreckEffects, events.wreckEffects},
        {events.wreckDetonated, events.wreckSet},
        {events.wreckBurntOut, events.wreckDetonated},
        {events.wreckExplosionShown, events.wreckDetonated},
    };
}

std::optional<std::string> walkerWordsFor(std::string_view name, const Value& value)
{
    const auto* number = std::get_if<std::int64_t>(&value);
    if (number && name == "hardpoint")
        return hardpointName(*number);
    if (number && name == "side")
        return *number > 0 ? "to the right" : "to the left";
    return std::nullopt;
}

double longestWalkerTimer(const Header& header)
{
    float longest = header.tuningNumber("wreck.fuse").value_or(0);
    for (const Module& module : header.modules)
        longest = std::max(longest, module.swapTime);
    return longest;
}

} // namespace

KindDescription walkerDescription()
{
    return {.name = "walker",
            .fieldGroups = {"loadout", "jump", "shield", "hull", "wreck"},
            .usualPlots = {"body.height", "jump.fuel", "shield.percent", "hull.percent"},
            .events = eventKindsOf(walkerEvents),
            .enumValues = {{walkerEvents.jumpPlayed["jumpKind"], fields::jump::kind.id}},
            .numberedEvents = {{"jump", walkerEvents.jumpAccepted, walkerEvents.jumpPlayed,
                                walkerEvents.jumpPlayed["number"], walkerEvents.jumpPlayed["jumpKind"]}},
            .causeRules = walkerCauseRules(),
            .wordsFor = walkerWordsFor,
            .longestTimer = longestWalkerTimer,
            .measures = {"apex=max:body.height", "fastest sinking=max:-body.velocity.y",
                         "top speed=max:length(body.velocity)", "least fuel=min:jump.fuel",
                         "least shield=min:shield.percent", "least hull=min:hull.percent"}};
}

std::string hardpointName(std::int64_t hardpoint)
{
    return hardpoint >= 0 && hardpoint < hardpointCount ? hardpoints[hardpoint].name
                                                        : "hardpoint " + std::to_string(hardpoint);
}

} // namespace walkerscope
