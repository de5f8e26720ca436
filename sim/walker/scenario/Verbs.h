#pragma once

#include <span>
#include <string>
#include <vector>

namespace walkerscope::sim {

/// An action's name and keys, beside `at` and `do`.
struct VerbInfo {
    std::string name;
    std::vector<std::string> required;
    std::vector<std::string> optional;
};

/// In the order of Action::Verb.
std::span<const VerbInfo> verbs();

} // namespace walkerscope::sim
