#include "protocol/walker/toml/ModuleReader.h"
#include "sim/walker/scenario/Readers.h"

namespace walkerscope::sim {
namespace {

/// By ModuleKind.
constexpr std::array<Weapon, 4> defaultWeapons{{{}, {500, 600, 1500, 0.5F}, {1000, 0, 800, 1}, {1400, 120, 1500, 2}}};

Weapon readWeapon(const TomlTable& table, ModuleKind kind)
{
    Weapon weapon = defaultWeapons[static_cast<std::size_t>(kind)];
    if (const auto item = table.find("damage"))
        weapon.damage = item->single(0, mostDamage);
    if (const auto item = table.find("speed"))
        weapon.speed = item->single(10, 5000);
    if (const auto item = table.find("range"))
        weapon.range = item->single(1, 20'000);
    if (const auto item = table.find("reload_s"))
        weapon.reloadTime = item->single(0, 3600);
    return weapon;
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
