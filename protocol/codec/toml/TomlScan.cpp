#include "protocol/codec/toml/TomlScan.h"

#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "protocol/codec/toml/TomlTable.h"

#include <fmt/format.h>

#include <algorithm>

namespace walkerscope {
namespace {

/// Returns the offset of the last character of the string that opens at `start`.
std::size_t endOfString(std::string_view text, std::size_t start)
{
    const char quote = text[start];
    const std::string delimiter(text.substr(start, 3) == std::string(3, quote) ? 3 : 1, quote);
    std::size_t at = start + delimiter.size();
    while (at < text.size() && !text.substr(at).starts_with(delimiter))
        at += text[at] == '\\' && quote == '"' ? 2 : 1;
    // The content of a multi-line string may itself end in quotes.
    return delimiter.size() == 1 ? at : std::min(text.find_first_not_of(quote, at), text.size()) - 1;
}

} // namespace

std::size_t nextBareCharacter(std::string_view text, std::size_t at)
{
    while (at < text.size() && (text[at] == '"' || text[at] == '\'' || text[at] == '#'))
        at = text[at] == '#' ? text.find('\n', at) : endOfString(text, at) + 1;
    return std::min(at, text.size());
}

bool isKey(std::string_view written, std::string_view key)
{
    written = trimmed(written);
    const bool quoted = written.size() > 1 && (written[0] == '"' || written[0] == '\'') && written.back() == written[0];
    return (quoted ? written.substr(1, written.size() - 2) : written) == key;
}

void failAt(std::string_view text, std::size_t at, const std::string& source, const std::string& cause)
{
    const auto line = static_cast<toml::source_index>(std::ranges::count(text.substr(0, at), '\n') + 1);
    throw Error(located({{line}, {}, std::make_shared<const std::string>(source)}, cause));
}

void refuseDeepKeys(std::string_view text, const std::string& source)
{
    constexpr int mostParts = 32;
    int parts = 1;
    for (std::size_t at = nextBareCharacter(text, 0); at < text.size(); at = nextBareCharacter(text, at + 1)) {
        if (text[at] == '\n' || text[at] == '=' || text[at] == ',')
            parts = 1;
        else if (text[at] == '.' && ++parts > mostParts)
            failAt(text, at, source, fmt::format("a dotted key is limited to {} parts", mostParts));
    }
}

} // namespace walkerscope
