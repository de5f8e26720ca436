#pragma once

#include <toml++/toml.h>

namespace walkerscope::sim {

/// Formats a scenario for people to read: keys in their usual order, and numbers in their shortest form. toml++ would
/// sort keys by name and print 0.1 with seventeen digits.
std::string writeScenario(const toml::table& root);

/// Formats a TOML value on one line.
std::string writeValue(const toml::node& node);

} // namespace walkerscope::sim
