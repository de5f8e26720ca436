#include "protocol/walker/toml/ModuleReader.h"

#include "protocol/base/Text.h"
#include "protocol/walker/Anatomy.h"

#include <fmt/format.h>

namespace walkerscope {
namespace {

std::vector<Part> defaultShape(ModuleKind kind, Dialect dialect)
{
    if (dialect == Dialect::Profile)
        return {{Primitive::Box, {}, {1, 1, 2}}};
    if (kind == ModuleKind::Passive || kind == ModuleKind::Rocket)
        return {{Primitive::Box, {}, {1.3F, 1.1F, 1.6F}}};
    return {{Primitive::Box, {0, 0, 0.3F}, {0.9F, 1, 1.8F}}, {Primitive::Cylinder, {0, 0, 2.1F}, {0.4F, 0.4F, 1.8F}}};
}

/// Each part is ["box", [x, y, z], [width, height, length]].
std::vector<Part> readShape(const TomlValue& item, Dialect dialect)
{
    const bool limited = dialect == Dialect::Scenario;
    const float most = limited ? 20 : 1e9F;
    std::vector<Part> parts;
    for (const TomlValue& part : item.list(limited ? 32 : SIZE_MAX)) {
        const auto items = part.list(3);
        if (items.size() != 3)
            part.fail("a part of a shape is a primitive, a centre and a size, like [\"box\", [0, 0, 0], [1, 1, 2]]");
        parts.push_back(
            {static_cast<Primitive>(TomlValue(items[0].node(), "primitive").choice(namesOf(primitiveNames))),
             items[1].vector(-most, most), items[2].vector(limited ? 0.01F : -most, most)});
    }
    return parts;
}

Module readModule(const TomlTable& table, Dialect dialect)
{
    Module module;
    module.id = table.require("id").name(dialect);
    module.label = table.find("label") ? table.require("label").name(dialect) : module.id;
    module.moduleClass = static_cast<ModuleClass>(table.require("class").choice(namesOf(moduleClassNames)));
    module.index = static_cast<int>(table.require("index").integer(1, slotMask));
    module.weight = table.require("weight_t").single(0, 1000);
    module.swapTime = table.require("swap_s").single(0, 3600);
    module.kind = module.moduleClass == ModuleClass::Back ? ModuleKind::Passive : ModuleKind::Gun;
    if (const auto item = table.find("kind"))
        module.kind = static_cast<ModuleKind>(item->choice(namesOf(moduleKindNames)));

    module.rightShape =
        table.find("shape") ? readShape(table.require("shape"), dialect) : defaultShape(module.kind, dialect);
    module.leftShape = module.rightShape;
    for (Part& part : module.leftShape)
        part.centre.x = 0 - part.centre.x;
    if (const auto item = table.find("left_shape"))
        module.leftShape = readShape(*item, dialect);
    return module;
}

} // namespace

std::vector<Module> readModules(const TomlTable& root, Dialect dialect)
{
    const Names keys{"id",     "label", "class", "index",    "weight_t", "swap_s",    "kind",
                     "damage", "speed", "range", "reload_s", "shape",    "left_shape"};
    std::vector<Module> modules;
    for (const TomlTable& table : root.tables("module", keys, moduleClassNames.size() * slotMask)) {
        Module module = readModule(table, dialect);
        for (const Module& other : modules) {
            if (other.id == module.id)
                table.require("id").fail(
                    fmt::format("duplicate id: there is already a module {}", inQuotes(module.id)));
            if (other.moduleClass == module.moduleClass && other.index == module.index)
                table.require("index").fail(
                    fmt::format("duplicate index: {} already has {} in this class", inQuotes(other.id), other.index));
        }
        modules.push_back(std::move(module));
    }
    return modules;
}

} // namespace walkerscope
