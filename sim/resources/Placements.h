#pragma once

#include "sim/resources/ResourceSet.h"

#include <functional>
#include <set>

namespace walkerscope::resources {

/// One use of a class in a prefab, a layer or a config.
struct Placement {
    enum Role : std::uint8_t {
        Entity,
        Component,
        UserAction,
        System,
        Value, ///< The root of a config, or what a property holds.
    };

    Role role = Value;
    const Resource* resource = nullptr; ///< An entity of a layer is there from the start; one of a prefab is spawned.
    const Object* object = nullptr;     ///< It has the class, and the values of its attributes.
    const Object* entity = nullptr;     ///< The entity that it is, or is part of; null in a config.
    bool isEnabled = true;              ///< False if it is in a component that is switched off.
};

/// Where the wanted classes are used, in the order of loading. An overridden resource counts only as part of the one
/// that overrides it, and the game's own resources do not count.
std::vector<Placement> placementsOf(const ResourceSet& resources,
                                    const std::function<bool(std::string_view)>& isWanted);

/// The classes of the systems to which every config that lists them gives `SystemLocation Server`.
std::set<std::string, std::less<>> serverSystemsIn(const ResourceSet& resources);

} // namespace walkerscope::resources
