#pragma once

#include <cstddef>

/// The sizes past which a model is refused. docs/profiles.md states them.
namespace walkerscope::ui::modelLimits {

inline constexpr std::size_t bytes = std::size_t{128} << 20; ///< The file and the files that it uses, together.
inline constexpr std::size_t jsonValues = 2'000'000;
inline constexpr int jsonDepth = 64;
inline constexpr std::size_t triangles = 1'000'000;
inline constexpr std::size_t vertices = 3 * triangles;
inline constexpr std::size_t primitives = 50'000;
inline constexpr std::size_t textures = 128;
inline constexpr int textureSide = 8192;     ///< In pixels.
inline constexpr int keptTextureSide = 1024; ///< A larger texture is scaled down to this.
inline constexpr float metres = 100'000;     ///< From the model's origin, after scaling.
inline constexpr std::size_t models = 64;    ///< In one profile or bundle.

} // namespace walkerscope::ui::modelLimits
