#pragma once

// For a simulation's own reader of scenarios. All of these throw Error, with the file, line and cause.

#include "protocol/codec/toml/TomlTable.h"
#include "sim/scenario/Scenario.h"

namespace walkerscope::sim {

/// The file's tables, with each KEY=VALUE of `overrides` set.
toml::table parseTables(std::string_view bytes, const std::string& source, const std::vector<std::string>& overrides);

/// Refuses a tick with more actions than a frame can hold. It scans the text, since the actions would take dozens of
/// times their size once parsed.
void refuseCrowdedTicks(std::string_view text, const std::string& source);

/// Sets one dotted key, as `--set KEY=VALUE` does.
void applyOverride(toml::table& root, const std::string& assignment);

/// The `[[action]]` table for the keys of a control message or an input event.
toml::table actionTable(const Values& keys, Tick tick);

} // namespace walkerscope::sim
