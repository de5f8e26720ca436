#include "protocol/model/Text.h"
#include "sim/walker/scenario/Readers.h"

#include <fmt/format.h>

namespace walkerscope::sim {
namespace {

/// By ModuleKind.
constexpr std::array<Weapon, 4> defaultWeapons{{{}, {500, 600, 1500, 0.5F}, {1000, 0, 800, 1}, {1400, 120, 1500, 2}}};

std::vector<Part> defaultShape(ModuleKind kind)
{
    if (kind == ModuleKind::Passive || kind == ModuleKind::Rocket)
        return {{Primitive::Box, {}, {1.3F, 1.1F, 1.6F}}};
    return {{Primitive::Box, {0, 0, 0.3F}, {0.9F, 1, 1.8F}}, {Primitive::Cylinder, {0, 0, 2.1F}, {0.4F, 0.4F, 1.8F}}};
}

/// Each part is ["box", [x, y, z], [width, height, length]].
std::vector<Part> readShape(const Item& item)
{
    std::vector<Part> parts;
    for (const Item& part : item.list(32)) {
        const auto items = part.list(3);
        if (items.size() != 3)
            part.fail("a part of a shape is a primitive, a centre and a size, like [\"box\", [0, 0, 0], [1, 1, 2]]");
        parts.push_back({static_cast<Primitive>(Item(items[0].node(), "primitive").choice(namesOf(primitiveNames))),
                         items[1].vector(-20, 20), items[2].vector(0.01F, 20)});
    }
    return parts;
}

ModuleDefinition readModule(const Table& table)
{
    ModuleDefinition module;
    module.id = table.require("id").name();
    module.label = table.find("label") ? table.require("label").name() : module.id;
    module.moduleClass = static_cast<ModuleClass>(table.require("class").choice(namesOf(moduleClassNames)));
    module.index = static_cast<int>(table.require("index").integer(1, slotMask));
    module.weight = table.require("weight_t").single(0, 1000);
    module.swapTime = table.require("swap_s").single(0, 3600);
    module.kind = module.moduleClass == ModuleClass::Back ? ModuleKind::Passive : ModuleKind::Gun;
    if (const auto item = table.find("kind"))
        module.kind = static_cast<ModuleKind>(item->choice(namesOf(moduleKindNames)));

    module.weapon = defaultWeapons[static_cast<std::size_t>(module.kind)];
    if (const auto item = table.find("damage"))
        module.weapon.damage = item->single(0, mostDamage);
    if (const auto item = table.find("speed"))
        module.weapon.speed = item->single(10, 5000);
    if (const auto item = table.find("range"))
        module.weapon.range = item->single(1, 20'000);
    if (const auto item = table.find("reload_s"))
        module.weapon.reloadTime = item->single(0, 3600);

    module.rightShape = table.find("shape") ? readShape(table.require("shape")) : defaultShape(module.kind);
    module.leftShape = module.rightShape;
    for (Part& part : module.leftShape)
        part.centre.x = 0 - part.centre.x;
    if (const auto item = table.find("left_shape"))
        module.leftShape = readShape(*item);
    return module;
}

} // namespace

Catalogue readCatalogue(const Table& root)
{
    const Names keys{"id",     "label", "class", "index",    "weight_t", "swap_s",    "kind",
                     "damage", "speed", "range", "reload_s", "shape",    "left_shape"};
    Catalogue catalogue;
    for (const Table& table : root.tables("module", keys, moduleClassNames.size() * slotMask)) {
        ModuleDefinition module = readModule(table);
        for (const Module& other : catalogue.modules) {
            if (other.id == module.id)
                table.require("id").fail(
                    fmt::format("duplicate id: there is already a module {}", inQuotes(module.id)));
            if (other.moduleClass == module.moduleClass && other.index == module.index)
                table.require("index").fail(
                    fmt::format("duplicate index: {} already has {} in this class", inQuotes(other.id), other.index));
        }
        catalogue.modules.push_back(std::move(module));
    }
    return catalogue;
}

} // namespace walkerscope::sim
