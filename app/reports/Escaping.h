#pragma once

#include <string>

namespace walkerscope {

/// Escapes any bytes for use as text or as an attribute's value, in XML or HTML.
std::string escapeMarkup(std::string_view text);

} // namespace walkerscope
