#pragma once

#include <string_view>

namespace walkerscope {

/// Orders names with their numbers by value: c1, c2, c10. It does not depend on the locale, and no two names tie.
bool naturallyBefore(std::string_view a, std::string_view b);

} // namespace walkerscope
