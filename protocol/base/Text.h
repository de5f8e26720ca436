#pragma once

// Text helpers for every layer. None of them depends on the locale.

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace walkerscope {

std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string asciiLower(std::string_view text);
/// Returns true for an ASCII letter, digit or dash. These are safe in any file name.
bool isPlain(char character);

/// Quotes user text for a one-line message. Escapes control characters and truncates very long text.
std::string inQuotes(std::string_view text);

/// How many characters must be inserted, removed or replaced to turn one text into the other.
std::size_t editDistance(std::string_view a, std::string_view b);

/// The text with all that is not UTF-8 replaced by U+FFFD.
std::string validUtf8(std::string_view text);

/// Returns valid UTF-8, truncated to about `maxBytes`. Truncated text ends in an ellipsis.
std::string shortened(std::string_view text, std::size_t maxBytes);

/// Escapes control characters, as in \x1b, so that the text cannot control a terminal. Tabs and line endings are kept,
/// and JSON stays valid.
std::string withVisibleControls(std::string_view text);

/// Quotes one argument of a suggested command for this system's shell, if it needs quoting.
std::string shellWord(std::string_view word);

/// Replaces CRLF and CR line endings by LF.
std::string withLineFeeds(std::string text);

/// Returns the message `unknown WHAT "NAME"; did you mean "NEAREST"?`
std::string unknownName(std::string_view what, std::string_view name, const std::vector<std::string>& valid);

/// Parses all of `text` as a number. Returns nullopt if that fails.
template <typename Number>
std::optional<Number> parseNumber(std::string_view text)
{
    Number number{};
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(end - text.size(), end, number);
    return result.ec == std::errc() && result.ptr == end ? std::optional(number) : std::nullopt;
}

} // namespace walkerscope
