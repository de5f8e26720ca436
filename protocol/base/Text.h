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
/// An ASCII letter, digit or dash, which is safe in the name of any file.
bool isPlain(char letter);

/// A user's text for a one-line message: in quotes, with control characters escaped, and cut if very long.
std::string inQuotes(std::string_view text);

/// How many characters must be inserted, removed or replaced to turn one text into the other.
std::size_t editDistance(std::string_view a, std::string_view b);

/// The text with all that is not UTF-8 replaced by U+FFFD.
std::string validUtf8(std::string_view text);

/// Valid UTF-8 of about that many bytes at most. It ends in an ellipsis if it was cut.
std::string shortened(std::string_view text, std::size_t mostBytes);

/// The text with its control characters written out, as in \x1b, so that it cannot steer a terminal. Tabs and line
/// endings stay. JSON stays valid.
std::string withVisibleControls(std::string_view text);

/// One argument of a suggested command, quoted for this system's shell where it needs to be.
std::string shellWord(std::string_view word);

/// A file's bytes as UTF-8 with plain line feeds: drops a byte-order mark, and converts UTF-16 that has one.
std::string decodeTextFile(std::string_view bytes);

/// `unknown WHAT "NAME"; did you mean "NEAREST"?`
std::string unknownName(std::string_view what, std::string_view name, const std::vector<std::string>& valid);

/// The whole of `text` as a number.
template <typename Number>
std::optional<Number> parseNumber(std::string_view text)
{
    Number number{};
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(end - text.size(), end, number);
    return result.ec == std::errc() && result.ptr == end ? std::optional(number) : std::nullopt;
}

} // namespace walkerscope
