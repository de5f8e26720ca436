#pragma once

// For what must be learnt from TOML without parsing it, since parsed text takes dozens of times its size.

#include <string>

namespace walkerscope {

/// The place of the first character from `at` on that is outside strings and comments, or the text's size.
std::size_t nextBareCharacter(std::string_view text, std::size_t at);

/// Whether `written` is that key, bare or in quotes.
bool isKey(std::string_view written, std::string_view key);

/// Throws Error with the source, and the line of that place.
[[noreturn]] void failAt(std::string_view text, std::size_t at, const std::string& source, const std::string& cause);

/// toml++ limits nested values but not dotted keys, and a long enough one overflows its stack. Throws Error.
void refuseDeepKeys(std::string_view text, const std::string& source);

} // namespace walkerscope
