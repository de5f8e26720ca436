#pragma once

#include "protocol/model/Terrain.h"

#include <filesystem>

namespace walkerscope {

/// Reads an ESRI ASCII grid, and thins it to what a header holds. Throws Error with the file, the line and the cause.
Terrain readAsciiGrid(const std::filesystem::path& path);

} // namespace walkerscope
