#pragma once

// A scenario as its TOML tables, which can be varied and cut down key by key. Private to the hunt.

#include "sim/engine/Random.h"
#include "sim/scenario/TomlWriter.h"

#include <cmath>
#include <vector>

namespace walkerscope::hunting {

using ScenarioToml = toml::table;

/// Returns the tables of `[[list]]`.
inline std::vector<toml::table*> entriesOf(ScenarioToml& draft, std::string_view list)
{
    std::vector<toml::table*> entries;
    if (toml::array* array = draft[list].as_array(); array && array->is_array_of_tables()) {
        for (toml::node& node : *array)
            entries.push_back(node.as_table());
    }
    return entries;
}

/// Returns the `[network]` table, and creates it if needed.
inline toml::table& networkOf(ScenarioToml& draft)
{
    return *draft.emplace<toml::table>("network").first->second.as_table();
}

/// Rounds to a number that is written with at most that many decimals.
inline double rounded(double number, int decimals)
{
    const double scale = std::pow(10, decimals);
    return std::round(number * scale) / scale + 0.0;
}

} // namespace walkerscope::hunting
