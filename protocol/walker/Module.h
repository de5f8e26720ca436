#pragma once

// The modules that can be mounted on a hardpoint, as listed in a run's header.

#include "protocol/base/Geometry.h"
#include "protocol/base/Primitive.h"

#include <string>
#include <vector>

namespace walkerscope {

/// A primitive in a hardpoint's frame. The axis of a cylinder or cone is Z.
struct Part {
    Primitive primitive = Primitive::Box;
    Vec3 centre;
    Vec3 size; ///< The full extents.

    bool operator==(const Part&) const = default;
};

/// The type of hardpoint that a module fits.
enum class ModuleClass : std::uint16_t { Arm, Shoulder, Back };
/// The name of each ModuleClass in a TOML file.
inline constexpr std::array moduleClassNames{"arm", "shoulder", "back"};

/// What a module does.
enum class ModuleKind : std::uint16_t { Passive, Gun, Laser, Rocket };
/// The name of each ModuleKind in a TOML file.
inline constexpr std::array moduleKindNames{"passive", "gun", "laser", "rocket"};

/// Something that a walker can mount: a profile's `[[module]]`.
struct Module {
    std::string id;    ///< The name in scenarios and events.
    std::string label; ///< The name that the window shows.
    ModuleClass moduleClass = ModuleClass::Arm;
    int index = 0; ///< Its number in the loadout word, within its class.
    ModuleKind kind = ModuleKind::Passive;
    float weight = 0;             ///< Tonnes.
    float swapTime = 0;           ///< Seconds.
    std::vector<Part> leftShape;  ///< Its look on a left hardpoint.
    std::vector<Part> rightShape; ///< Its look on any other hardpoint.

    bool operator==(const Module&) const = default;
};

} // namespace walkerscope
