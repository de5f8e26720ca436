#pragma once

#include "protocol/model/EventKind.h"

namespace walkerscope {

/// The events that only a walker has.
struct WalkerEvents {
    // Seats and parking
    EventKind seatSet{"seat.set", "seat before after", "The {seat}'s seat changed hands", "was {before}|now {after}"};
    EventKind seatRefused{"seat.refused", "seat reason", "Request for the {seat}'s seat refused: {reason}"};
    EventKind parkSet{"park.set", "wish", "Park wish set to {wish}"};
    EventKind parkRefused{"park.refused", "reason", "Parking refused: {reason}"};

    // Loadout
    EventKind loadoutSet{"loadout.set", "hardpoint index before after", "Set the {hardpoint} to {index}",
                         "word {before} to {after}"};
    EventKind loadoutRefused{"loadout.refused", "hardpoint index reason", "Loadout refused: {reason}",
                             "{hardpoint}|index {index}"};
    EventKind swapStarted{"swap.started", "hardpoint module depotDistance counter swapTime", "Swap began",
                          "{hardpoint}|{module}|takes {swapTime} s|depot {depotDistance} m away"};
    EventKind swapRefused{"swap.refused", "hardpoint module depotDistance reason", "Swap refused: {reason}",
                          "{hardpoint}|{module}|depot {depotDistance} m away"};
    EventKind swapFinished{"swap.finished", "hardpoint counter", "Swap finished", "{hardpoint}|swap {counter}"};
    EventKind swapCancelled{"swap.cancelled", "hardpoint counter reason", "Swap cancelled", "{hardpoint}|{reason}"};
    EventKind swapBarStarted{"swap.barStarted", "hardpoint counter module elapsed", "Progress bar began",
                             "{hardpoint}|{module}|swap {counter}|from {elapsed} s"};
    EventKind swapBarEnded{"swap.barEnded", "hardpoint reason", "Progress bar ended", "{hardpoint}|{reason}"};
    EventKind moduleSpawned{"module.spawned", "hardpoint index module", "Module spawned on the {hardpoint}",
                            "{module}|index {index}"};
    EventKind moduleRemoved{"module.removed", "hardpoint index module", "Module removed from the {hardpoint}",
                            "{module}|index {index}"};
    EventKind weaponsRescanned{"weapons.rescanned", "hardpoint weapon muzzle", "Weapons rescanned",
                               "{hardpoint}|weapon {weapon}"};

    // Jumps
    EventKind jumpPressed{"jump.pressed", "jumpKind gap", "Key press asks for a {jumpKind}",
                          "{gap} s after the previous press"};
    EventKind jumpAccepted{"jump.accepted", "jumpKind number cost requested fuel sinceAccepted",
                           "Jump {number} accepted as a {jumpKind}",
                           "asked for a {requested}|cost {cost}|fuel {fuel}|{sinceAccepted} s after the last jump"};
    EventKind jumpRefused{"jump.refused", "requested fuel sinceAccepted reason", "Jump refused: {reason}",
                          "asked for a {requested}|fuel {fuel}|{sinceAccepted} s after the last jump"};
    EventKind jumpPlayed{"jump.played", "jumpKind number", "Played jump {number} as a {jumpKind}"};
    EventKind brakeStarted{"brake.started", "height sinkRate", "Braking burn began",
                           "{height} m up|sinking {sinkRate} m/s"};
    EventKind brakeEnded{"brake.ended", "height sinkRate", "Braking burn ended",
                         "{height} m up|sinking {sinkRate} m/s"};
    EventKind groundTouched{"ground.touched", "sinkRate", "Touched the ground", "sinking {sinkRate} m/s"};
    EventKind groundRescued{"ground.rescued", "depth", "Lifted out of the ground", "{depth} m deep"};

    // Combat
    EventKind weaponFired{"weapon.fired", "hardpoint module target muzzle", "Fired {module} at {target}",
                          "{hardpoint}"};
    EventKind fireRefused{"fire.refused", "hardpoint reason", "Fire refused: {reason}", "{hardpoint}"};
    EventKind projectileLanded{"projectile.landed", "position", "Projectile hit the ground"};
    EventKind beamTested{"beam.tested", "origin direction range a b c distance outcome", "Beam tested: {outcome}",
                         "at {distance} m|range {range} m|a {a}|b {b}|c {c}"};
    EventKind beamStopped{"beam.stopped", "origin direction range distance team by", "Beam stopped by {by}",
                          "at {distance} m|range {range} m"};
    EventKind beamRefused{"beam.refused", "reason", "Beam refused: {reason}"};
    EventKind armourHit{"armour.hit", "zone damage armour position", "Armour of the {zone} hit",
                        "{damage} damage|{armour} armour"};
    EventKind shieldHit{"shield.hit",
                        "damage damageKind hold cost pointsBefore absorbed drained passed pointsAfter bypassed outcome",
                        "Shield hit by {damage} {damageKind}",
                        "{outcome}|{absorbed} absorbed|{passed} passed|absorbed share up to {hold}|cost "
                        "{cost}|{pointsBefore} points before"};
    EventKind shieldBroken{"shield.broken", "downTime", "Shield broke", "down for {downTime} s"};
    EventKind zoneDamaged{"zone.damaged", "zone damage hullLeft attacker", "The {zone} took {damage}",
                          "{hullLeft} hull points left|attacker {attacker}"};

    // Wrecks
    EventKind wreckSet{"wreck.set", "seed", "Wreck state set to collapsing", "seed {seed}"};
    EventKind wreckCollapseBegan{"wreck.collapseBegan", "seed side time", "Collapse began from {time} s",
                                 "seed {seed}|{side}"};
    EventKind wreckDetonated{"wreck.detonated", "position driver commander gunner", "Warhead detonated",
                             "driver {driver}|commander {commander}|gunner {gunner}"};
    EventKind wreckAudience{"wreck.audience", "client distance gameMaster", "{client} was {distance} m away",
                            "game master {gameMaster}"};
    EventKind wreckBurntOut{"wreck.burntOut", "seed side", "Wreck burnt out", "seed {seed}|{side}"};
    EventKind crewKilled{"crew.killed", "seat client credit", "The {seat} was killed", "{client}|credit to {credit}"};

    // Picture and sound
    EventKind bubbleShown{"bubble.shown", "", "Bubble shown"};
    EventKind bubbleHidden{"bubble.hidden", "", "Bubble hidden"};
    EventKind bubbleFlashed{"bubble.flashed", "direction", "Bubble flashed"};
    EventKind wreckEffects{"wreck.effects", "", "Wreck effects began"};
    EventKind wreckExplosionShown{"wreck.explosionShown", "position", "Explosion shown"};
    EventKind soundRequested{"sound.requested", "sound playing source", "The {sound} sound was requested",
                             "source {source}|playing {playing}"};
    EventKind soundStarted{"sound.started", "sound source", "The {sound} sound started", "source {source}"};
};
inline constexpr WalkerEvents walkerEvents;

} // namespace walkerscope
