#include "sim/scenario/BuiltIns.h"

#include <algorithm>

namespace walkerscope::sim {
namespace {

constexpr BuiltInScenario scenarios[] = {
#include "sim/Scenarios.inc"
};

} // namespace

std::span<const BuiltInScenario> builtInScenarios()
{
    return scenarios;
}

const BuiltInScenario* findBuiltIn(std::string_view name)
{
    const auto* found = std::ranges::find(scenarios, name, &BuiltInScenario::name);
    return found == std::end(scenarios) ? nullptr : found;
}

} // namespace walkerscope::sim
