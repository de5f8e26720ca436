#pragma once

// Scans TOML without parsing it, because parsed TOML uses dozens of times more memory than its text.

#include <string>

namespace walkerscope {

/// Returns the offset of the first character at or after `at` that is outside strings and comments, or the text's size.
std::size_t nextBareCharacter(std::string_view text, std::size_t at);

/// Returns true if `written` is `key`, with or without quotes.
bool isKey(std::string_view written, std::string_view key);

/// Throws Error with the source name and the line number of offset `at`.
[[noreturn]] void failAt(std::string_view text, std::size_t at, const std::string& source, const std::string& cause);

/// Throws Error for a dotted key with too many parts. toml++ limits nested values but not dotted keys, and a long
/// enough key overflows its stack.
void refuseDeepKeys(std::string_view text, const std::string& source);

} // namespace walkerscope
