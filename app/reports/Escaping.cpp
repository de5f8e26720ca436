#include "app/reports/Escaping.h"

#include "protocol/base/Text.h"

#include <kj/encoding.h>

namespace walkerscope {
namespace {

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
    std::u32string escaped;
    for (const char32_t code : kj::encodeUtf32({valid.data(), valid.size()})) {
        if (std::u32string_view(U"&<>\"'\n").find(code) != std::u32string_view::npos) {
            const std::string reference = "&#" + std::to_string(code) + ';';
            escaped.append(reference.begin(), reference.end());
        } else if (isControl(code)) {
            escaped += U' ';
        } else {
            escaped += isNonCharacter(code) ? U'\uFFFD' : code;
        }
    }
    const auto utf8 = kj::decodeUtf32({escaped.data(), escaped.size()});
    return {utf8.begin(), utf8.size()};
}

} // namespace walkerscope
