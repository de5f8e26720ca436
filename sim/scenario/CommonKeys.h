#pragma once

// The keys that the scenarios of every simulation have. All of these throw Error, with the file, line and cause.

#include "protocol/codec/toml/TomlTable.h"
#include "sim/scenario/Simulations.h"

namespace walkerscope::sim {

inline constexpr float longestLatencyMs = 10'000;

/// The name, duration, seed, terrain, server and [network], which may also have `ownNetworkKeys`.
void readCommonKeys(const TomlTable& root, Scenario& scenario, const Names& ownNetworkKeys);
/// Gives their names. Their tables may also have `ownKeys`.
Names readClients(const TomlTable& root, Scenario& scenario, const Names& ownKeys = {});
/// The name of a new client, which must not be among `taken`.
std::string readNewClientName(const TomlValue& item, const Names& taken);
Vec3 readPosition(const TomlValue& item);

/// The place of an action's verb.
std::size_t readVerb(const TomlTable& action, std::span<const VerbInfo> verbs);
/// Also refuses the keys that the verb does not take.
Tick readActionTick(const TomlTable& action, const VerbInfo& verb);

} // namespace walkerscope::sim
