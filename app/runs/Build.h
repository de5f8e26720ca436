#pragma once

namespace walkerscope {

/// Returns a name like "0.1.0+3f9a0c12be". Two builds with the same name simulate identically, bit for bit.
const char* buildName();

} // namespace walkerscope
