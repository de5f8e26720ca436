#pragma once

#include "protocol/model/Header.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::sim {

struct Weapon {
    float damage = 0; ///< Before armour.
    float speed = 0;  ///< Projectile speed in m/s.
    float range = 0;
    float reloadTime = 0;
};

struct ModuleDefinition : Module {
    Weapon weapon; ///< Unused by passive gear.
};

struct Catalogue {
    std::vector<ModuleDefinition> modules;

    /// Returns the module with this index in the hardpoint's class, or null.
    const ModuleDefinition* find(int hardpoint, int index) const
    {
        const auto found = std::ranges::find_if(modules, [&](const Module& module) {
            return module.index == index && module.moduleClass == hardpoints[hardpoint].moduleClass;
        });
        return found == modules.end() ? nullptr : &*found;
    }
};

} // namespace walkerscope::sim
