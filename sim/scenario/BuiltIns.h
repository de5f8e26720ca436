#pragma once

#include <span>
#include <string_view>

namespace walkerscope::sim {

struct BuiltInScenario {
    std::string_view name;
    std::string_view text;

    /// Returns the first line of the scenario's opening comment.
    std::string_view summary() const { return text.substr(2, text.find('\n') - 2); }
};

/// Returns the scenarios embedded from sim/walker/scenarios/.
std::span<const BuiltInScenario> builtInScenarios();
/// Returns the built-in scenario with this name, or null.
const BuiltInScenario* findBuiltIn(std::string_view name);

} // namespace walkerscope::sim
