#pragma once

#include <span>
#include <string_view>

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

} // namespace walkerscope::sim
