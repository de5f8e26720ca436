#pragma once

#include <toml++/toml.h>

namespace walkerscope::sim {

/// A scenario as a person would lay it out: keys in their usual order, and numbers in their shortest form.
/// toml++ sorts keys by name and prints 0.1 with seventeen digits.
std::string writeScenario(const toml::table& root);

/// On one line.
std::string writeValue(const toml::node& node);

} // namespace walkerscope::sim
