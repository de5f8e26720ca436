#include "protocol/model/DeclarationFaults.h"

#include "protocol/base/Colour.h"
#include "protocol/base/Text.h"

#include <algorithm>

namespace walkerscope {

std::string faultOf(const KindDeclaration& kind)
{
    if (kind.name.empty())
        return "a kind needs a name";
    if (!kind.size.isFinite() || std::min({kind.size.x, kind.size.y, kind.size.z}) < 0 || kind.size.length() > 2e5F)
        return "each part of size must be from 0 to 100,000";
    if (std::isnan(kind.trail) || kind.trail < 0 || kind.trail > 60)
        return "trail must be from 0 to 60 seconds";
    return kind.color.empty() || parseColour(kind.color) ? "" : unknownColour(kind.color);
}

std::string faultOf(const FieldDeclaration& field)
{
    if (field.name.empty())
        return "a field needs a name";
    if (field.range &&
        (field.range->first >= field.range->second || !std::isfinite(field.range->second - field.range->first)))
        return "range must be two numbers, the smaller one first";
    if (!(field.tolerance >= 0) || !std::isfinite(field.tolerance))
        return "tolerance must be a number, 0 or greater";
    if (!field.names.empty() && !field.bits.empty())
        return "a field can have names or bits, not both";
    std::int64_t bits = 0;
    for (const BitGroup& group : field.bits)
        bits += group.count < 1 ? 65 : group.count;
    return bits > 64 ? "each group of bits needs a count of at least 1, and the total is limited to 64" : "";
}

std::string faultOf(const EventDeclaration& event)
{
    if (event.name.empty() || event.says.empty())
        return "an event needs a name and a text in says";
    const auto pieces = split(event.says, '{');
    const auto isUnclosed = [](std::string_view piece) { return piece.find('}') == std::string_view::npos; };
    return std::any_of(pieces.begin() + 1, pieces.end(), isUnclosed) ? "a { in says is never closed" : "";
}

std::string faultOf(const CardDeclaration& card)
{
    constexpr std::size_t mostRows = 16;
    if (card.title.empty())
        return "a card needs a title";
    return card.rows.empty() || card.rows.size() > mostRows ? "a card must have 1 to 16 rows" : "";
}

} // namespace walkerscope
