#include "app/reports/Escaping.h"

#include "protocol/base/Text.h"

#include <fmt/format.h>

#include <bit>

namespace walkerscope {
namespace {

/// Returns the first character of valid UTF-8, and its length in bytes.
std::pair<char32_t, std::size_t> firstCharacter(std::string_view text)
{
    const auto lead = static_cast<unsigned char>(text[0]);
    const int length = std::countl_one(lead);
    char32_t code = lead & (0x7FU >> length);
    for (int i = 1; i < length; ++i)
        code = code << 6 | (text[i] & 0x3F);
    return {code, std::max(length, 1)};
}

// XML or HTML forbids these two classes, even as character references.

bool isControl(char32_t code)
{
    return (code < ' ' && code != '\t') || (code >= 0x7F && code <= 0x9F);
}

bool isNonCharacter(char32_t code)
{
    return (code & 0xFFFE) == 0xFFFE || (code >= 0xFDD0 && code <= 0xFDEF);
}

} // namespace

std::string escapeMarkup(std::string_view text)
{
    const std::string valid = validUtf8(text);
    std::string escaped;
    for (std::string_view rest = valid; !rest.empty();) {
        const auto [code, length] = firstCharacter(rest);
        if (std::u32string_view(U"&<>\"'\n").find(code) != std::u32string_view::npos)
            escaped += fmt::format("&#{};", static_cast<int>(code));
        else if (isControl(code))
            escaped += ' ';
        else if (isNonCharacter(code))
            escaped += "\xEF\xBF\xBD"; // U+FFFD
        else
            escaped += rest.substr(0, length);
        rest.remove_prefix(length);
    }
    return escaped;
}

} // namespace walkerscope
