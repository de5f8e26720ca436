#include "protocol/codec/log/Pairs.h"

#include "protocol/model/Error.h"
#include "protocol/model/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace walkerscope::logs {

namespace {

constexpr std::size_t longestName = 200;
constexpr auto npos = std::string_view::npos;

/// A key that comes twice most often means that two lines have run together.
void refuseRepeats(const std::vector<Pair>& pairs)
{
    std::vector<std::string_view> names;
    names.reserve(pairs.size());
    for (const Pair& pair : pairs)
        names.emplace_back(pair.literal.name);
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end())
        throw Error(fmt::format("{} is given twice", *twice));
}

} // namespace

std::string Pair::printed() const
{
    return fmt::format("{1}={0}{2}{0}", literal.quoted ? "\"" : "", literal.name, literal.text);
}

// The library's search for one of several letters is slow.
std::string_view wordOf(std::string_view text)
{
    return text.substr(0, std::ranges::find_if(text, [](char at) { return at == ' ' || at == '\t'; }) - text.begin());
}

std::size_t valueLength(std::string_view text)
{
    if (!text.starts_with('"') && !text.starts_with('<'))
        return wordOf(text).size();
    const char closing = text[0] == '"' ? '"' : '>';
    for (std::size_t end = text.find(closing, 1); end != npos; end = text.find(closing, end + 1)) {
        if (end + 1 == text.size() || recordBlanks.find(text[end + 1]) != npos)
            return end + 1;
    }
    return npos;
}

std::vector<Pair> splitPairs(std::string_view text)
{
    std::vector<Pair> pairs;
    pairs.reserve(std::ranges::count(text, '='));
    while (!(text = trimmed(text)).empty()) {
        const std::string_view word = wordOf(text);
        const std::size_t equals = word.find('=');
        if (equals == 0 || equals == npos)
            throw Error(fmt::format("{} is not key=value; a value with spaces needs double quotes", inQuotes(word)));
        const std::string name(word.substr(0, equals));
        if (name.size() > longestName || std::ranges::any_of(name, [](unsigned char at) { return at < 0x20; }))
            throw Error(fmt::format("{} cannot be a key", inQuotes(name)));
        text.remove_prefix(equals + 1);
        const std::size_t length = valueLength(text);
        if (length == npos)
            throw Error(fmt::format("the value of {} lacks its closing {}", name, text[0] == '"' ? "quote" : ">"));
        if (text.starts_with('"'))
            pairs.push_back({{name, std::string(text.substr(1, length - 2)), true}});
        else
            pairs.push_back({{name, std::string(text.substr(0, length))}, text.starts_with('<')});
        text.remove_prefix(length);
        if (pairs.size() > mostValues)
            throw Error(fmt::format("a record is limited to {} values", mostValues));
    }
    refuseRepeats(pairs);
    return pairs;
}

std::vector<Literal> partsOf(const Literal& vector)
{
    const auto& [name, text, quoted] = vector;
    const auto parts = split(std::string_view(text).substr(1, text.size() - 2), ',');
    const auto isNumber = [](std::string_view part) { return readReal(trimmed(part)).has_value(); };
    if (parts.size() < 3 || parts.size() > 4 || !std::ranges::all_of(parts, isNumber))
        throw Error(fmt::format("{} must be a vector like <1, 2.5, 3>, not {}", name, inQuotes(text)));
    std::vector<Literal> literals;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        std::string part(trimmed(parts[i]));
        // Its parts are floats, however they print.
        if (part.find_first_not_of("+-0123456789") == npos)
            part += ".0";
        literals.push_back({name + '.' + "xyzw"[i], std::move(part)});
    }
    return literals;
}

std::int64_t readCount(const Literal& literal, std::int64_t least, std::int64_t most, const char* expectation)
{
    const auto number = parseNumber<std::int64_t>(literal.text);
    if (!number || *number < least || *number > most)
        throw Error(fmt::format("{} must be {}, not {}", literal.name, expectation, inQuotes(literal.text)));
    return *number;
}

std::string readName(const Literal& literal)
{
    if (trimmed(literal.text).empty() || literal.text.size() > longestName)
        throw Error(fmt::format("{} must be a name of 1 to {} bytes", literal.name, longestName));
    return literal.text;
}

} // namespace walkerscope::logs
