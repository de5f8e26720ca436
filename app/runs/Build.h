#pragma once

namespace walkerscope {

/// "0.1.0+3f9a0c12be". Two programs with the same name simulate bit for bit alike.
const char* buildName();

} // namespace walkerscope
