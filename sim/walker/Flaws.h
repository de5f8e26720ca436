#pragma once

#include <array>
#include <bitset>

namespace walkerscope::sim {

/// The eight weak spots of the published rules, then the eight pitfalls. Each switches between two code paths.
enum class Flaw {
    JumpReplayed,
    JumpSkipped,
    JumpKind,
    SwapReplayed,
    CollapseLate,
    CollapseSide,
    LoadoutSpill,
    BeamDirection,
    NoServerCallback,
    ImmediateRescan,
    NoSpeedLimiter,
    SharedSoundSource,
    NoLandingDamper,
    ServerOnlyExplosion,
    IgnoreGmDestroy,
    RootOnlyCrew,
};

inline constexpr std::size_t weakSpotCount = 8;

/// The names used in a scenario's `pitfalls`.
inline constexpr std::array flawNames{
    "jump-replayed",      "jump-skipped",          "jump-kind",         "swap-replayed",
    "collapse-late",      "collapse-side",         "loadout-spill",     "beam-direction",
    "no-server-callback", "immediate-rescan",      "no-speed-limiter",  "shared-sound-source",
    "no-landing-damper",  "server-only-explosion", "ignore-gm-destroy", "root-only-crew"};

class Flaws {
public:
    static Flaws published()
    {
        Flaws flaws;
        flaws.m_set = (1U << weakSpotCount) - 1;
        return flaws;
    }

    void add(Flaw flaw) { m_set[static_cast<std::size_t>(flaw)] = true; }
    bool has(Flaw flaw) const { return m_set[static_cast<std::size_t>(flaw)]; }

private:
    std::bitset<flawNames.size()> m_set;
};

} // namespace walkerscope::sim
