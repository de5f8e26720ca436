#include "protocol/walker/toml/ModuleReader.h"
#include "sim/walker/scenario/Readers.h"

namespace walkerscope::sim {
namespace {

/// Default weapon stats, indexed by ModuleKind.
constexpr std::array<Weapon, 4> defaultWeapons{{{}, {500, 600, 1500, 0.5F}, {1000, 0, 800, 1}, {1400, 120, 1500, 2}}};

Weapon readWeapon(const TomlTable& table, ModuleKind kind)
{
    const Weapon& usual = defaultWeapons[static_cast<std::size_t>(kind)];
    return {.damage = table.singleOr("damage", usual.damage, 0, mostDamage),
            .speed = table.singleOr("speed", usual.speed, 10, 5000),
            .range = table.singleOr("range", usual.range, 1, 20'000),
            .reloadTime = table.singleOr("reload_s", usual.reloadTime, 0, 3600)};
}

} // namespace

Catalogue readCatalogue(const TomlTable& root)
{
    const std::vector<Module> modules = readModules(root, Dialect::Scenario);
    const std::vector<TomlTable> tables = root.tables("module", {});
    Catalogue catalogue;
    catalogue.modules.reserve(modules.size());
    for (std::size_t i = 0; i < modules.size(); ++i)
        catalogue.modules.push_back({modules[i], readWeapon(tables[i], modules[i].kind)});
    return catalogue;
}

} // namespace walkerscope::sim
