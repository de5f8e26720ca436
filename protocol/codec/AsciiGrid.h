#pragma once

#include "protocol/base/Path.h"
#include "protocol/model/Terrain.h"

namespace walkerscope {

/// Reads an ESRI ASCII grid and downsamples it to fit in a header. Throws Error with the file, line and cause.
Terrain readAsciiGrid(const Path& path);

} // namespace walkerscope
