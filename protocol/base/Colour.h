#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace walkerscope {

/// A colour's name in any letter case, or #rrggbb, as 0xRRGGBB.
std::optional<std::uint32_t> parseColour(std::string_view text);
/// The message for one that parseColour() does not take.
std::string unknownColour(std::string_view text);

} // namespace walkerscope
