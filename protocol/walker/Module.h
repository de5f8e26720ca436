#pragma once

// The modules that can be mounted on a hardpoint, as listed in a run's header.

#include "protocol/walker/Anatomy.h"

#include <string>
#include <vector>

namespace walkerscope {

/// A primitive in a hardpoint's frame. The axis of a cylinder or cone is Z.
struct Part {
    Primitive primitive = Primitive::Box;
    Vec3 centre;
    Vec3 size;

    bool operator==(const Part&) const = default;
};

enum class ModuleKind : std::uint16_t { Passive, Gun, Laser, Rocket };
inline constexpr std::array moduleKindNames{"passive", "gun", "laser", "rocket"};

struct Module {
    std::string id;
    std::string label;
    ModuleClass moduleClass = ModuleClass::Arm;
    int index = 0;
    ModuleKind kind = ModuleKind::Passive;
    float weight = 0;   ///< Tonnes.
    float swapTime = 0; ///< Seconds.
    std::vector<Part> leftShape;
    std::vector<Part> rightShape;

    bool operator==(const Module&) const = default;
};

} // namespace walkerscope
