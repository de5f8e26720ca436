#include "inspector/analysis/EventText.h"

#include "inspector/analysis/NumberText.h"

#include <fmt/format.h>
#include <map>

namespace walkerscope::analysis {
namespace {

/// {name} stands for a value, {name:h} for a hardpoint's name, {name:s} for a side. A part of the detail whose
/// value is missing is left out; parts are separated by |.
struct Phrase {
    const char* title;
    const char* detail = "";
};

const std::map<std::string_view, Phrase> phrases{
    {"armour.hit", {"Armour of the {zone} hit", "{damage} damage|{armour} armour"}},
    {"beam.refused", {"Beam refused: {reason}"}},
    {"beam.stopped", {"Beam stopped by {by}", "at {distance} m|range {range} m"}},
    {"beam.tested", {"Beam tested: {outcome}", "at {distance} m|range {range} m|a {a}|b {b}|c {c}"}},
    {"brake.ended", {"Braking burn ended", "{height} m up|sinking {sinkRate} m/s"}},
    {"brake.started", {"Braking burn began", "{height} m up|sinking {sinkRate} m/s"}},
    {"bubble.flashed", {"Bubble flashed"}},
    {"bubble.hidden", {"Bubble hidden"}},
    {"bubble.shown", {"Bubble shown"}},
    {"callback",
     {"Received {field} = {value}", "snapshot of tick {sentTick}|arrived in tick {receivedTick}|{newCopy:n}"}},
    {"client.joined", {"{client} joined"}},
    {"client.left", {"{client} left"}},
    {"crew.killed", {"The {seat} killed", "{client}|credit to {credit}"}},
    {"engine.error", {"Engine error", "{message}"}},
    {"engine.warning", {"Engine warning", "{message}"}},
    {"log.missing", {"Records missing from the log", "{records}"}},
    {"fire.refused", {"Fire refused: {reason}", "{hardpoint:h}"}},
    {"ground.rescued", {"Lifted out of the ground", "{depth} m deep"}},
    {"ground.touched", {"Touched the ground", "sinking {sinkRate} m/s"}},
    {"input", {"Input: {action}", nullptr}},
    {"input.ignored", {"Input ignored: {reason}"}},
    {"jump.accepted",
     {"Jump {number} accepted as a {jumpKind}",
      "asked for a {requested}|cost {cost}|fuel {fuel}|{sinceAccepted} s after the last"}},
    {"jump.played", {"Played jump {number} as a {jumpKind}"}},
    {"jump.pressed", {"Key press asks for a {jumpKind}", "{gap} s after the press before"}},
    {"jump.refused",
     {"Jump refused: {reason}", "asked for a {requested}|fuel {fuel}|{sinceAccepted} s after the last"}},
    {"loadout.refused", {"Loadout refused: {reason}", "{hardpoint:h}|index {index}"}},
    {"loadout.set", {"Set the {hardpoint:h} to {index}", "word {before} to {after}"}},
    {"message.received", {"Received the {message}", "sent in tick {sentTick}"}},
    {"message.sent", {"Sent the {message} to {to}"}},
    {"module.removed", {"Module removed from the {hardpoint:h}", "{module}|index {index}"}},
    {"module.spawned", {"Module spawned on the {hardpoint:h}", "{module}|index {index}"}},
    {"ownership.gained", {"Took over the physics"}},
    {"ownership.lost", {"Gave up the physics"}},
    {"park.refused", {"Parking refused: {reason}"}},
    {"park.set", {"Park wish set to {wish}"}},
    {"projectile.landed", {"Projectile hit the ground"}},
    {"request.received", {"Received a {request} request", "from {from}|sent in tick {sentTick}"}},
    {"request.sent", {"Sent a {request} request"}},
    {"seat.refused", {"The {seat}'s seat refused: {reason}"}},
    {"seat.set", {"The {seat}'s seat changed hands", "was {before}|now {after}"}},
    {"shield.broken", {"Shield broke", "down for {downTime} s"}},
    {"shield.hit",
     {"Shield hit by {damage} {damageKind}",
      "{outcome}|{absorbed} absorbed|{passed} passed|hold {hold}|cost {cost}|{pointsBefore} points before"}},
    {"sound.requested", {"The {sound} sound requested", "source {source}|playing {playing}"}},
    {"sound.started", {"The {sound} sound started", "source {source}"}},
    {"stream.in", {"Walker streamed in", "snapshot of tick {sentTick}"}},
    {"stream.out", {"Walker streamed out", "{reason}"}},
    {"swap.barEnded", {"Progress bar ended", "{hardpoint:h}|{reason}"}},
    {"swap.barStarted", {"Progress bar began", "{hardpoint:h}|{module}|swap {counter}|from {elapsed} s"}},
    {"swap.cancelled", {"Swap cancelled", "{hardpoint:h}|{reason}"}},
    {"swap.finished", {"Swap finished", "{hardpoint:h}|swap {counter}"}},
    {"swap.refused", {"Swap refused: {reason}", "{hardpoint:h}|{module}|depot {depotDistance} m away"}},
    {"swap.started", {"Swap began", "{hardpoint:h}|{module}|takes {swapTime} s|depot {depotDistance} m away"}},
    {"weapon.fired", {"Fired {module} at {target}", "{hardpoint:h}"}},
    {"weapons.rescanned", {"Weapons rescanned", "{hardpoint:h}|weapon {weapon}"}},
    {"wreck.audience", {"{client} was {distance} m away", "game master {gameMaster}"}},
    {"wreck.burntOut", {"Wreck burnt out", "seed {seed}|{side:s}"}},
    {"wreck.collapseBegan", {"Collapse began from {time} s", "seed {seed}|{side:s}"}},
    {"wreck.detonated", {"Warhead detonated", "driver {driver}|commander {commander}|gunner {gunner}"}},
    {"wreck.effects", {"Wreck effects began"}},
    {"wreck.explosionShown", {"Explosion shown"}},
    {"wreck.set", {"Wreck state set to collapsing", "seed {seed}"}},
    {"zone.damaged", {"The {zone} took {damage}", "{hullLeft} hull points left|attacker {attacker}"}},
};

std::string shown(const Value& value)
{
    const FieldType type = typeOf(value);
    std::string text =
        type == FieldType::Single || type == FieldType::Real ? figure(toAxis(bitsOf(value), type), 3) : toText(value);
    std::ranges::replace_if(text, [](char c) { return c >= 0 && c < ' '; }, ' ');
    return text;
}

/// Empty if the value is missing or says nothing.
std::string valueFor(std::string_view place, const Values& values)
{
    const std::string_view name = place.substr(0, place.find(':'));
    const Value* value = values.find(name);
    const auto number = values.integer(name);
    if (!value)
        return {};
    if (place.ends_with(":n"))
        return values.flag(name) ? "to a new copy" : "";
    if (place.ends_with(":h") && number)
        return hardpointName(*number);
    if (place.ends_with(":s") && number)
        return *number > 0 ? "to the right" : "to the left";
    return shown(*value);
}

/// Empty if one of its values is.
std::string fill(std::string_view pattern, const Values& values)
{
    std::string text;
    for (std::size_t open = 0; (open = pattern.find('{')) != std::string_view::npos;) {
        const std::size_t close = pattern.find('}');
        const std::string value = valueFor(pattern.substr(open + 1, close - open - 1), values);
        if (value.empty())
            return {};
        text.append(pattern.substr(0, open)).append(value);
        pattern.remove_prefix(close + 1);
    }
    return text.append(pattern);
}

void appendPart(std::string& text, const std::string& part)
{
    if (!part.empty())
        text += (text.empty() ? "" : ", ") + part;
}

} // namespace

std::string listValues(const Values& values)
{
    std::string text;
    for (const auto& [name, value] : values) {
        const std::string stem = name.substr(0, name.rfind('.'));
        const auto vector = stem == name ? std::nullopt : values.vector(stem);
        if (vector && name.ends_with(".x"))
            appendPart(text,
                       fmt::format("{} ({}, {}, {})", stem, shown(vector->x), shown(vector->y), shown(vector->z)));
        else if (!vector && name != "action" && !name.starts_with("log."))
            appendPart(text, name + ' ' + shown(value));
    }
    return text;
}

EventText describe(const Event& event)
{
    const auto phrase = phrases.find(event.kind);
    EventText text{phrase == phrases.end() ? "" : fill(phrase->second.title, event.values)};
    if (text.title.empty())
        return {shown(event.kind), listValues(event.values)};
    if (!phrase->second.detail)
        return {text.title, listValues(event.values)};
    for (std::string_view rest = phrase->second.detail; !rest.empty();) {
        const std::size_t end = std::min(rest.find('|'), rest.size());
        appendPart(text.detail, fill(rest.substr(0, end), event.values));
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    if (event.values.flag("inferred"))
        appendPart(text.detail, "cause inferred");
    return text;
}

bool isSetback(const Event& event)
{
    return event.kind.ends_with(".refused") || event.kind.ends_with(".ignored") || event.kind.starts_with("engine.");
}

} // namespace walkerscope::analysis
