#include "sim/walker/Tuning.h"

namespace walkerscope::sim {
namespace {

std::vector<float*> numbersOf(float& number)
{
    return {&number};
}

std::vector<float*> numbersOf(Vec3& vector)
{
    return {&vector.x, &vector.y, &vector.z};
}

constexpr auto given = TuningKey::Given;
constexpr auto assumed = TuningKey::Assumed;

#define MEMBER(path) [](Tuning& tuning) { return numbersOf(tuning.path); }

// clang-format off
constexpr TuningKey keys[] = {
    {"world.gravity", MEMBER(world.gravity), {9.81F}, "m/s^2", 0.1F, 50, assumed,
        "Pull of gravity"},
    {"network.stream_range", MEMBER(network.streamRange), {1500}, "m", 1, 1000000, assumed,
        "A client has a copy of each walker this near its player"},
    {"loadout.rescan_delay", MEMBER(loadout.rescanDelay), {0.4F}, "s", 0, 60, given,
        "Time from a hardpoint's latest spawn to its weapon scan"},
    {"loadout.base_speed", MEMBER(loadout.baseSpeed), {60}, "km/h", 1, 500, given,
        "Top speed with no payload"},
    {"loadout.speed_per_tonne", MEMBER(loadout.speedPerTonne), {1}, "km/h per t", 0, 100, given,
        "Top speed lost to each tonne"},
    {"loadout.least_speed", MEMBER(loadout.leastSpeed), {5}, "km/h", 0, 500, given,
        "Lower limit of the top speed, before the heavy factor"},
    {"loadout.heavy_payload", MEMBER(loadout.heavyPayload), {20}, "t", 0, 10000, given,
        "Payloads above this are heavy"},
    {"loadout.heavy_factor", MEMBER(loadout.heavyFactor), {0.75F}, "factor", 0, 1, given,
        "Applied to a heavy walker's top speed"},
    {"loadout.depot_range", MEMBER(loadout.depotRange), {50}, "m", 0, 1000000, assumed,
        "A swap needs a depot this near"},
    {"jump.double_tap", MEMBER(jump.doubleTap), {0.45F}, "s", 0, 10, given,
        "A press sooner than this after the last one requests a jet"},
    {"jump.cooldown", MEMBER(jump.cooldown), {2}, "s", 0, 600, assumed,
        "Minimum time between accepted jumps"},
    {"jump.upgrade_window", MEMBER(jump.upgradeWindow), {0.7F}, "s", 0, 60, assumed,
        "One jet this soon after a hop ignores the cooldown"},
    {"jump.fuel_capacity", MEMBER(jump.fuelCapacity), {100}, "fuel", 0, 10000, given,
        "Starting and maximum fuel"},
    {"jump.fuel_per_jet", MEMBER(jump.fuelPerJet), {35}, "fuel", 0, 10000, assumed,
        "Fuel cost of a jet"},
    {"jump.refuel_rate", MEMBER(jump.refuelRate), {5}, "fuel/s", 0, 10000, assumed,
        "Fuel regained per second"},
    {"jump.dip_time", MEMBER(jump.dipTime), {0.25F}, "s", 0, 10, assumed,
        "Time from the start of a hop to its lift-off"},
    {"jump.hop_speed", MEMBER(jump.hopSpeed), {5}, "m/s", 0, 100, assumed,
        "Upward speed added at lift-off"},
    {"jump.burn_time", MEMBER(jump.burnTime), {1.6F}, "s", 0, 60, given,
        "Length of a jet's burn"},
    {"jump.jet_up", MEMBER(jump.jetUp), {14}, "m/s^2", 0, 200, assumed,
        "Upward push of a jet"},
    {"jump.jet_forward", MEMBER(jump.jetForward), {6}, "m/s^2", 0, 200, assumed,
        "Forward push of a jet"},
    {"jump.brake_height", MEMBER(jump.brakeHeight), {14}, "m", 0, 10000, given,
        "The braking burn starts only below this height"},
    {"jump.brake_start_speed", MEMBER(jump.brakeStartSpeed), {7}, "m/s", 0, 1000, given,
        "Sink rate above which the braking burn starts"},
    {"jump.brake_up", MEMBER(jump.brakeUp), {20}, "m/s^2", 0, 500, given,
        "Upward push of the braking burn"},
    {"jump.brake_end_speed", MEMBER(jump.brakeEndSpeed), {3}, "m/s", 0, 1000, given,
        "Sink rate at which the braking burn ends"},
    {"jump.damper_height", MEMBER(jump.damperHeight), {2}, "m", 0, 100, assumed,
        "The landing damper acts below this height"},
    {"jump.damper_speed", MEMBER(jump.damperSpeed), {3.5F}, "m/s", 0.1F, 1000, given,
        "Sink rate that the damper allows"},
    {"jump.rescue_depth", MEMBER(jump.rescueDepth), {0.6F}, "m", 0, 100, given,
        "A root deeper than this under the terrain is lifted out"},
    {"jump.hop_sound_time", MEMBER(jump.hopSoundTime), {0.5F}, "s", 0, 60, assumed,
        "Length of the hop sound"},
    {"shield.points", MEMBER(shield.points), {18000}, "points", 0, 10000000, given,
        "Points of a full shield; 0 for no shield"},
    {"shield.regen_delay", MEMBER(shield.regenDelay), {5}, "s", 0, 3600, given,
        "Regeneration waits this long after a hit"},
    {"shield.regen_rate", MEMBER(shield.regenRate), {600}, "points/s", 0, 10000000, assumed,
        "Shield points regained per second"},
    {"shield.hold_kinetic", MEMBER(shield.holdKinetic), {0.9F}, "share", 0, 0.9999F, assumed,
        "Largest share of kinetic damage that the shield absorbs"},
    {"shield.hold_explosive", MEMBER(shield.holdExplosive), {0.8F}, "share", 0, 0.9999F, assumed,
        "Largest share of explosive damage that the shield absorbs"},
    {"shield.hold_energy", MEMBER(shield.holdEnergy), {0.95F}, "share", 0, 0.9999F, assumed,
        "Largest share of energy damage that the shield absorbs"},
    {"shield.cost_energy", MEMBER(shield.costEnergy), {2}, "factor", 0.01F, 1000, assumed,
        "Shield points lost for each point of energy absorbed"},
    {"shield.cost_other", MEMBER(shield.costOther), {1}, "factor", 0.01F, 1000, given,
        "Shield points lost for each point of other damage absorbed"},
    {"shield.break_points", MEMBER(shield.breakPoints), {0.5F}, "points", 0, 10000000, given,
        "A hit that leaves this much or less breaks the shield"},
    {"shield.down_time", MEMBER(shield.downTime), {10}, "s", 0, 3600, given,
        "A broken shield stays down this long"},
    {"shield.centre", MEMBER(shield.centre), {0, 5, 0}, "m", -100, 100, assumed,
        "Centre of the bubble, in the walker's frame"},
    {"shield.radii", MEMBER(shield.radii), {6, 7, 6.5F}, "m", 0.1F, 100, assumed,
        "Radii of the bubble"},
    {"shield.flash_time", MEMBER(shield.flashTime), {0.5F}, "s", 0.02F, 10, assumed,
        "Length of the bubble's flash"},
    {"hull.points", MEMBER(hull.points), {20000}, "points", 1, 10000000, assumed,
        "Points of an undamaged hull"},
    {"armour.hull", MEMBER(armour.hull), {100}, "points", 0, 10000000, assumed,
        "Damage subtracted from each hit on the hull"},
    {"armour.leg", MEMBER(armour.leg), {150}, "points", 0, 10000000, assumed,
        "Damage subtracted from each hit on a leg"},
    {"weapon.beam_time", MEMBER(weapon.beamTime), {0.5F}, "s", 0.02F, 10, assumed,
        "A beam stays visible this long"},
    {"park.pitch", MEMBER(park.pitch), {4}, "deg", -45, 45, assumed,
        "Pitch of the full crouch"},
    {"park.offset", MEMBER(park.offset), {0, -1.8F, 0}, "m", -10, 10, assumed,
        "Shift of the pelvis in the full crouch"},
    {"park.time", MEMBER(park.time), {1.5F}, "s", 0, 60, assumed,
        "Time from standing to the full crouch"},
    {"wreck.fuse", MEMBER(wreck.fuse), {7}, "s", 0, 3600, given,
        "Time from the start of the collapse to the explosion"},
    {"wreck.pitch", MEMBER(wreck.pitch), {14}, "deg", -90, 90, given,
        "Pitch that the fall adds"},
    {"wreck.roll", MEMBER(wreck.roll), {11}, "deg", -90, 90, given,
        "Roll of the fallen walker"},
    {"wreck.offset", MEMBER(wreck.offset), {0, -1.4F, 0.6F}, "m", -10, 10, given,
        "Shift of the pelvis that the fall adds"},
    {"wreck.blast_damage", MEMBER(wreck.blastDamage), {6000}, "points", 0, 10000000, assumed,
        "Damage at the centre of the explosion"},
    {"wreck.blast_radius", MEMBER(wreck.blastRadius), {30}, "m", 0, 10000, assumed,
        "Distance at which blast damage falls to 0"},
    {"wreck.effect_range", MEMBER(wreck.effectRange), {2000}, "m", 0, 1000000, given,
        "Players this near are sent the explosion"},
    {"crew.search_depth", MEMBER(crew.searchDepth), {6}, "levels", 0, 16, given,
        "How far down the entity tree the explosion looks for seats"},
    {"crew.commander_depth", MEMBER(crew.commanderDepth), {2}, "levels", 0, 16, assumed,
        "Level of the entity with the commander's seat; the driver's is the root"},
    {"crew.gunner_depth", MEMBER(crew.gunnerDepth), {3}, "levels", 0, 16, assumed,
        "Level of the entity with the gunner's seat"},
    {"drive.acceleration", MEMBER(drive.acceleration), {6}, "m/s^2", 0.1F, 100, assumed,
        "Maximum acceleration and deceleration from the legs"},
    {"drive.turn_rate", MEMBER(drive.turnRate), {40}, "deg/s", 0, 360, assumed,
        "Turn rate at full steering"},
    {"drive.reverse_factor", MEMBER(drive.reverseFactor), {0.5F}, "factor", 0, 1, assumed,
        "Share of the top speed that the legs aim for in reverse"},
    {"drive.spring_frequency", MEMBER(drive.springFrequency), {12}, "rad/s", 4, 25, assumed,
        "Natural frequency of the suspension, which is critically damped"},
    {"rig.spring_frequency", MEMBER(rig.springFrequency), {11}, "rad/s", 1, 40, assumed,
        "Natural frequency of the rig's spring"},
    {"rig.spring_damping", MEMBER(rig.springDamping), {0.4F}, "ratio", 0.05F, 1, assumed,
        "Damping ratio of the rig's spring"},
};
// clang-format on

#undef MEMBER

} // namespace

Tuning::Tuning()
{
    for (const TuningKey& key : keys) {
        const auto numbers = key.numbers(*this);
        for (std::size_t i = 0; i < numbers.size(); ++i)
            *numbers[i] = key.defaults[i];
    }
}

std::span<const TuningKey> tuningKeys()
{
    return keys;
}

std::vector<TuningValue> describe(Tuning tuning)
{
    std::vector<TuningValue> values;
    for (const TuningKey& key : keys) {
        std::vector<float> numbers;
        for (const float* number : key.numbers(tuning))
            numbers.push_back(*number);
        // A value that a scenario has changed no longer counts as given.
        const bool unchanged = std::equal(numbers.begin(), numbers.end(), key.defaults.begin());
        values.push_back({key.key, numbers, key.unit, key.origin == given && unchanged});
    }
    return values;
}

} // namespace walkerscope::sim
