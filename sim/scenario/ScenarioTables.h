#pragma once

// Helpers for each simulation's scenario reader. All of them throw Error with the file, line and cause.

#include "protocol/codec/toml/TomlTable.h"
#include "sim/scenario/Scenario.h"

namespace walkerscope::sim {

/// Parses a scenario file and applies each KEY=VALUE in `overrides`.
toml::table parseTables(std::string_view utf8, const std::string& source, const std::vector<std::string>& overrides);

/// Rejects a tick with more actions than a frame can hold. It scans the text, because parsed actions would use dozens
/// of times more memory.
void refuseCrowdedTicks(std::string_view text, const std::string& source);

/// Sets one dotted key, as `--set KEY=VALUE` does.
void applyOverride(toml::table& root, const std::string& assignment);

/// Builds the `[[action]]` table from the keys of a control message or an input event.
toml::table actionTable(const Values& keys, Tick tick);

} // namespace walkerscope::sim
