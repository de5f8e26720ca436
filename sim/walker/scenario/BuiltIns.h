#pragma once

#include "sim/walker/loadout/Catalogue.h"

#include <span>

namespace walkerscope::sim {

struct BuiltInScenario {
    std::string_view name;
    std::string_view text;

    /// The first line of its opening comment.
    std::string_view summary() const { return text.substr(2, text.find('\n') - 2); }
};

/// The files of sim/walker/scenarios/.
std::span<const BuiltInScenario> builtInScenarios();
/// Null if there is none of that name.
const BuiltInScenario* findBuiltIn(std::string_view name);

/// From sim/walker/loadout/catalogue.toml.
const Catalogue& builtInCatalogue();

} // namespace walkerscope::sim
