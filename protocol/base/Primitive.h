#pragma once

#include <array>
#include <cstdint>

namespace walkerscope {

/// The solids that a module's shape is built from.
enum class Primitive : std::uint16_t { Box, Cylinder, Sphere, Cone };
/// The name of each Primitive in a TOML file.
inline constexpr std::array primitiveNames{"box", "cylinder", "sphere", "cone"};

} // namespace walkerscope
