#include "sim/walker/scenario/BuiltIns.h"

#include "sim/walker/scenario/Readers.h"

namespace walkerscope::sim {
namespace {

constexpr BuiltInScenario scenarios[] = {
#include "sim/Scenarios.inc"
};

constexpr std::pair<std::string_view, std::string_view> catalogueFile[] = {
#include "sim/Catalogue.inc"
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

const Catalogue& builtInCatalogue()
{
    static const Catalogue catalogue = [] {
        const toml::table root = parseToml(catalogueFile[0].second, "catalogue.toml");
        return readCatalogue({{root, ""}, "catalogue"});
    }();
    return catalogue;
}

} // namespace walkerscope::sim
