#include "protocol/model/Declarations.h"

#include "protocol/base/Colour.h"
#include "protocol/base/Text.h"

#include <algorithm>

namespace walkerscope {

bool FieldDeclaration::isAbout(std::string_view field) const
{
    const bool isPart =
        field.size() == name.size() + 2 && field[name.size()] == '.' && field.back() >= 'w' && field.back() <= 'z';
    return field.starts_with(name) && (field.size() == name.size() || isPart);
}

const KindDeclaration* Declarations::kind(std::string_view name) const
{
    const auto found = std::ranges::find(kinds, name, &KindDeclaration::name);
    return found == kinds.end() ? nullptr : &*found;
}

const FieldDeclaration* Declarations::field(std::string_view name, std::string_view kind) const
{
    const FieldDeclaration* general = nullptr;
    for (const FieldDeclaration& field : fields) {
        if (!field.isAbout(name))
            continue;
        if (field.kind == kind)
            return &field;
        general = field.kind.empty() ? &field : general;
    }
    return general;
}

const std::vector<std::string>* Declarations::namesOf(std::string_view field) const
{
    const std::vector<std::string>* names = nullptr;
    for (const FieldDeclaration& declared : fields) {
        if (declared.name == field && names && *names != declared.names)
            return nullptr;
        names = declared.name == field ? &declared.names : names;
    }
    return names && !names->empty() ? names : nullptr;
}

const EventDeclaration* Declarations::event(std::string_view name) const
{
    const auto found = std::ranges::find(events, name, &EventDeclaration::name);
    return found == events.end() ? nullptr : &*found;
}

std::vector<std::string> Declarations::dropFaulty()
{
    std::vector<std::string> faults;
    const auto drop = [&faults](auto& list, const std::string& sort, auto name) {
        std::erase_if(list, [&](const auto& item) {
            const std::string fault = faultOf(item);
            if (!fault.empty())
                faults.push_back("the declared " + sort + ' ' + inQuotes(item.*name) + " is left out: " + fault);
            return !fault.empty();
        });
    };
    drop(kinds, "kind", &KindDeclaration::name);
    drop(fields, "field", &FieldDeclaration::name);
    drop(events, "event", &EventDeclaration::name);
    drop(cards, "card", &CardDeclaration::title);
    leftOut.insert(leftOut.end(), faults.begin(), faults.end());
    return faults;
}

void Declarations::replaceWith(const Declarations& newer)
{
    const auto replace = [](auto& list, const auto& newerList, auto keyOf) {
        for (const auto& item : newerList) {
            const auto same = std::ranges::find(list, keyOf(item), keyOf);
            (same == list.end() ? list.emplace_back() : *same) = item;
        }
    };
    replace(kinds, newer.kinds, [](const KindDeclaration& kind) { return kind.name; });
    replace(fields, newer.fields, [](const FieldDeclaration& field) { return std::pair(field.name, field.kind); });
    replace(events, newer.events, [](const EventDeclaration& event) { return event.name; });
    replace(cards, newer.cards, [](const CardDeclaration& card) { return std::pair(card.title, card.kind); });
}

void Declarations::remove(const Declarations& others)
{
    const auto removeFrom = [](auto& list, const auto& unwanted) {
        std::erase_if(list, [&](const auto& item) { return std::ranges::count(unwanted, item) > 0; });
    };
    removeFrom(kinds, others.kinds);
    removeFrom(fields, others.fields);
    removeFrom(events, others.events);
    removeFrom(cards, others.cards);
    removeFrom(leftOut, others.leftOut);
}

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

Value withName(const Value& value, const std::vector<std::string>& names)
{
    if (names.empty() || typeOf(value) == FieldType::Text)
        return value;
    const double number = toAxis(bitsOf(value), typeOf(value));
    const bool isNamed = number >= 0 && number < static_cast<double>(names.size()) && number == std::floor(number);
    return isNamed ? Value(names[static_cast<std::size_t>(number)]) : value;
}

} // namespace walkerscope
