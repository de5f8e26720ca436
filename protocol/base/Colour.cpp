#include "protocol/base/Colour.h"

#include "protocol/base/Text.h"

#include <map>

namespace walkerscope {
namespace {

/// Returns the named colours. The shades are easy to tell apart on the backgrounds of both themes.
const std::map<std::string, std::uint32_t>& namedColours()
{
    static const std::map<std::string, std::uint32_t> colours{
        {"red", 0xF0483E},    {"orange", 0xFF9A2E}, {"yellow", 0xF5D63D},  {"gold", 0xE0B030},   {"lime", 0x9BE83A},
        {"green", 0x3FC060},  {"teal", 0x20A8A0},   {"cyan", 0x3AD6E8},    {"blue", 0x4088F5},   {"navy", 0x2C48A8},
        {"purple", 0x9B62E8}, {"violet", 0xC08AF5}, {"magenta", 0xE84FD0}, {"pink", 0xF59BC0},   {"brown", 0x9C6B44},
        {"olive", 0x8C9030},  {"maroon", 0x9C3040}, {"white", 0xF5F5F5},   {"silver", 0xC0C4CC}, {"gray", 0x8A9099},
        {"grey", 0x8A9099},   {"black", 0x101010}};
    return colours;
}

} // namespace

std::optional<std::uint32_t> parseColour(std::string_view text)
{
    if (text.size() == 7 && text[0] == '#') {
        std::uint32_t rgb = 0;
        const char* end = text.data() + text.size();
        return std::from_chars(end - 6, end, rgb, 16).ptr == end ? std::optional(rgb) : std::nullopt;
    }
    const auto found = namedColours().find(asciiLower(text));
    return found == namedColours().end() ? std::nullopt : std::optional(found->second);
}

std::string unknownColour(std::string_view text)
{
    std::vector<std::string> names;
    for (const auto& [name, rgb] : namedColours())
        names.push_back(name);
    return unknownName("color", text, names) + " Or give it as #rrggbb";
}

} // namespace walkerscope
