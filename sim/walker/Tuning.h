#pragma once

#include "protocol/model/Header.h"

#include <span>

namespace walkerscope::sim {

/// All numeric parameters of the rules. Tuning.cpp gives each its default, unit, range and meaning.
struct Tuning {
    /// Sets every parameter to its default.
    Tuning();

    struct {
        float gravity;
    } world{};
    struct {
        float streamRange;
    } network{};
    struct {
        float rescanDelay, baseSpeed, speedPerTonne, leastSpeed, heavyPayload, heavyFactor, depotRange;
    } loadout{};
    struct {
        float doubleTap, cooldown, upgradeWindow, fuelCapacity, fuelPerJet, refuelRate, dipTime, hopSpeed, burnTime,
            jetUp, jetForward, brakeHeight, brakeStartSpeed, brakeUp, brakeEndSpeed, damperHeight, damperSpeed,
            rescueDepth, hopSoundTime;
    } jump{};
    struct {
        float points, regenDelay, regenRate, holdKinetic, holdExplosive, holdEnergy, costEnergy, costOther, breakPoints,
            downTime, flashTime;
        Vec3 centre, radii;
    } shield{};
    struct {
        float points;
    } hull{};
    struct {
        float hull, leg;
    } armour{};
    struct {
        float beamTime;
    } weapon{};
    struct {
        float pitch, time;
        Vec3 offset;
    } park{};
    struct {
        float fuse, pitch, roll, blastDamage, blastRadius, effectRange;
        Vec3 offset;
    } wreck{};
    struct {
        float searchDepth, commanderDepth, gunnerDepth;
    } crew{};
    struct {
        float acceleration, turnRate, reverseFactor, springFrequency;
    } drive{};
    struct {
        float springFrequency, springDamping;
    } rig{};
};

struct TuningKey {
    enum Origin { Assumed, Given };

    const char* key;
    std::vector<float*> (*numbers)(Tuning&); ///< Returns pointers to one number, or three for a vector.
    std::array<float, 3> defaults;
    const char* unit;
    float least;
    float most;
    Origin origin;
    const char* meaning;
};

std::span<const TuningKey> tuningKeys();

/// Lists the tuning values for a run's header.
std::vector<TuningValue> describe(Tuning tuning);

} // namespace walkerscope::sim
