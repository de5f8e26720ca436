#pragma once

#include "sim/walker/Context.h"

#include <map>

namespace walkerscope::sim {

/// The modules that one machine has built for one walker, and the weapons that its scans have found on them.
class Mounts {
public:
    struct ScannedWeapon {
        const ModuleDefinition* module;
        Vec3 muzzle; ///< In the walker's frame, as the scan saw it.
    };

    /// Sets up the starting state, with all modules already built and scanned.
    void startWith(std::int32_t word, const Context& context);
    /// Removes and spawns modules until the mounted ones match the word.
    void rebuild(std::int32_t word, const EventId& cause, const Context& context);
    void runTimers(const Context& context);

    const std::optional<ScannedWeapon>& weapon(int hardpoint) const { return m_weapons[hardpoint]; }
    float payload() const;
    void record(State& state, const Tuning& tuning) const;

private:
    struct Rescan {
        Tick due;
        EventId spawn;
    };

    void scan(int hardpoint, bool placed);

    std::array<const ModuleDefinition*, hardpointCount> m_modules{};
    std::array<Tick, hardpointCount> m_spawnedAt{};
    std::multimap<int, Rescan> m_rescans; ///< By hardpoint, the earliest first.
    std::array<std::optional<ScannedWeapon>, hardpointCount> m_weapons;
};

} // namespace walkerscope::sim
