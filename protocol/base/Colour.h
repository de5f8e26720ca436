#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace walkerscope {

/// Parses a colour name (case-insensitive) or #rrggbb into 0xRRGGBB.
std::optional<std::uint32_t> parseColour(std::string_view text);
/// Returns the error message for a colour that parseColour() rejects.
std::string unknownColour(std::string_view text);

} // namespace walkerscope
