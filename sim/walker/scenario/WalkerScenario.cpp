#include "sim/walker/scenario/WalkerScenario.h"

#include "sim/scenario/TomlWriter.h"
#include "sim/walker/scenario/Readers.h"

namespace walkerscope::sim {
namespace {

constexpr std::pair<std::string_view, std::string_view> catalogueFile[] = {
#include "sim/Catalogue.inc"
};

} // namespace

std::vector<Tick> WalkerScenario::actionTicks() const
{
    std::vector<Tick> ticks(actions.size());
    std::ranges::transform(actions, ticks.begin(), &Action::tick);
    return ticks;
}

std::vector<Pitfall> WalkerScenario::pitfalls() const
{
    std::vector<Pitfall> all;
    all.reserve(flawNames.size());
    for (std::size_t flaw = 0; flaw < flawNames.size(); ++flaw)
        all.push_back({flawNames[flaw], rules.flaws.has(static_cast<Flaw>(flaw)), flaw < weakSpotCount});
    return all;
}

WalkerScenario parseWalkerScenario(std::string_view utf8, const std::string& source,
                                   const std::vector<std::string>& overrides)
{
    const toml::table root = parseTables(utf8, source, overrides);
    WalkerScenario scenario = readScenario({{root, ""}, "scenario"});
    scenario.text = overrides.empty() ? std::string(utf8) : writeScenario(root);
    return scenario;
}

Action parseLiveAction(const Values& keys, Tick tick, const WalkerScenario& scenario)
{
    toml::table written = actionTable(keys, tick);
    std::int64_t latest = 0;
    for (const Action& action : scenario.actions)
        latest = std::max(latest, action.keys.integer("live").value_or(0));
    written.insert_or_assign("live", latest + 1);
    const TomlTable table({written, "action"}, "action");
    ActionReader reader(scenario);
    reader.declareJoiner(table);
    return reader.read(table);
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
