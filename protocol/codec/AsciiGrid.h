#pragma once

#include "protocol/model/Terrain.h"

#include <filesystem>

namespace walkerscope {

/// Reads an ESRI ASCII grid and downsamples it to fit in a header. Throws Error with the file, line and cause.
Terrain readAsciiGrid(const std::filesystem::path& path);

} // namespace walkerscope
