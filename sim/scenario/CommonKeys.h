#pragma once

// Readers for the keys that all scenarios share. All of them throw Error with the file, line and cause.

#include "protocol/codec/toml/TomlTable.h"
#include "sim/scenario/Simulations.h"

namespace walkerscope::sim {

inline constexpr float longestLatencyMs = 10'000;

/// Reads the name, duration, seed, terrain, server and [network], which may also have `ownNetworkKeys`.
void readCommonKeys(const TomlTable& root, Scenario& scenario, const Names& ownNetworkKeys);
/// Reads the [[client]] tables, which may also have `ownKeys`. Returns the clients' names.
Names readClients(const TomlTable& root, Scenario& scenario, const Names& ownKeys = {});
/// Reads the name of a new client, which must not be among `taken`.
std::string readNewClientName(const TomlValue& item, const Names& taken);
Vec3 readPosition(const TomlValue& item);

/// Returns the index of an action's verb in `verbs`.
std::size_t readVerb(const TomlTable& action, std::span<const VerbInfo> verbs);
/// Returns an action's tick. Also rejects keys that the verb does not accept.
Tick readActionTick(const TomlTable& action, const VerbInfo& verb);

} // namespace walkerscope::sim
