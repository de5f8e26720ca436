#pragma once

#include "protocol/model/Header.h"

namespace walkerscope {

// The tuning keys that set how far a game's machines may disagree.
inline constexpr const char* allowedLagKey = "network.allowed_lag";
inline constexpr const char* driftMetresKey = "network.drift_m";
inline constexpr const char* driftDegreesKey = "network.drift_deg";
inline constexpr double defaultAllowedLag = 3; ///< Seconds.
inline constexpr float defaultDriftMetres = 2;
inline constexpr float defaultDriftDegrees = 15;

/// Returns how old a client's value may be when the game does not report which snapshot it came from.
inline Tick allowedLagOf(const Header& header)
{
    return std::llround(header.tuningNumber(allowedLagKey).value_or(defaultAllowedLag) * header.tickRate);
}

} // namespace walkerscope
