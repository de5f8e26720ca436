#include "protocol/codec/log/Pairs.h"

#include "protocol/base/Error.h"
#include "protocol/base/ShortText.h"
#include "protocol/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace walkerscope::logs {

namespace {

constexpr std::size_t longestName = 200;
constexpr auto npos = std::string_view::npos;

/// Does what trimmed() does at the start, for a text whose end is trimmed already.
void skipBlanks(std::string_view& text)
{
    while (!text.empty() && (text[0] == ' ' || text[0] == '\t' || text[0] == '\r' || text[0] == '\n'))
        text.remove_prefix(1);
}

/// Returns the key at the start of the text. Records are similar, so it first tries the key that last followed
/// `before`.
const Key& keyAtStart(std::string_view text, const Key& before, Keys& keys)
{
    if (const Key* likely = before.follower; likely && text.size() > likely->name.size() &&
                                             text[likely->name.size()] == '=' &&
                                             sameText(text.substr(0, likely->name.size()), likely->name))
        return *likely;
    const std::string_view word = wordOf(text);
    const std::size_t equals = word.find('=');
    if (equals == 0 || equals == npos)
        throw Error(fmt::format("{} is not key=value; a value with spaces needs double quotes", inQuotes(word)));
    const std::string_view name = word.substr(0, equals);
    if (name.size() > longestName || std::ranges::any_of(name, [](unsigned char at) { return at < 0x20; }))
        throw Error(fmt::format("{} cannot be a key", inQuotes(name)));
    before.follower = &keys[name];
    return *before.follower;
}

/// Returns the length of the vector in round brackets at the start of the text; npos if there is none. Other text in
/// round brackets, such as (none), is an ordinary word.
std::size_t tupleLength(std::string_view text)
{
    const std::size_t end = text.find(')');
    if (end == npos || !wordOf(text.substr(end + 1)).empty())
        return npos;
    std::size_t parts = 0;
    for (std::size_t start = 1; start <= end; ++parts) {
        const std::size_t comma = std::min(text.find(',', start), end);
        if (!readReal(trimmed(text.substr(start, comma - start))))
            return npos;
        start = comma + 1;
    }
    return parts >= 2 && parts <= VectorParts().texts.size() ? end + 1 : npos;
}

} // namespace

// std::string_view::find_first_of() is too slow here.
std::string_view wordOf(std::string_view text)
{
    // Skip the bytes above a space, eight at a time.
    constexpr std::uint64_t eachByte = 0x0101010101010101;
    std::size_t length = 0;
    for (; length + sizeof eachByte <= text.size(); length += sizeof eachByte) {
        const auto word = wordAt<std::uint64_t>(text.data() + length);
        if (const std::uint64_t low = (word - eachByte * '!') & ~word & eachByte * 0x80) {
            length += std::countr_zero(low) / 8;
            break;
        }
    }
    while (length < text.size() && text[length] != ' ' && text[length] != '\t')
        ++length;
    return text.substr(0, length);
}

std::size_t valueLength(std::string_view text)
{
    if (const std::size_t tuple = text.starts_with('(') ? tupleLength(text) : npos; tuple != npos)
        return tuple;
    if (!text.starts_with('"') && !text.starts_with('<'))
        return wordOf(text).size();
    const char closing = text[0] == '"' ? '"' : '>';
    for (std::size_t end = text.find(closing, 1); end != npos; end = text.find(closing, end + 1)) {
        if (end + 1 == text.size() || text[end + 1] == ' ' || text[end + 1] == '\t')
            return end + 1;
    }
    return npos;
}

bool isVectorText(std::string_view value)
{
    // A value has blanks only if valueLength() has taken it for a vector.
    return value.starts_with('<') || (value.starts_with('(') && (wordOf(value) != value || tupleLength(value) != npos));
}

void splitPairs(std::string_view text, Keys& keys, std::vector<Pair>& pairs)
{
    pairs.clear();
    const std::uint64_t record = keys.beginRecord();
    const Key* key = &keys.start();
    const Key* twice = nullptr;
    for (text = trimmed(text); !text.empty(); skipBlanks(text)) {
        key = &keyAtStart(text, *key, keys);
        twice = std::exchange(key->lastRecord, record) == record && !twice ? key : twice;
        text.remove_prefix(key->name.size() + 1);
        const bool isWord = text.empty() || (text[0] != '"' && text[0] != '<' && text[0] != '(');
        const std::size_t length = isWord ? wordOf(text).size() : valueLength(text);
        if (length == npos)
            throw Error(
                fmt::format("the value of {} is missing its closing {}", key->name, text[0] == '"' ? "quote" : ">"));
        const bool quoted = text.starts_with('"');
        // Copying a pair that was just made member by member would stall the processor.
        Pair& pair = pairs.emplace_back();
        pair.literal.name = key->name;
        pair.literal.text = quoted ? text.substr(1, length - 2) : text.substr(0, length);
        pair.literal.quoted = quoted;
        pair.isVector = !isWord && isVectorText(text.substr(0, length));
        pair.key = key;
        text.remove_prefix(length);
        if (pairs.size() > mostValues)
            throw Error(fmt::format("a record is limited to {} values", mostValues));
    }
    // A duplicate key usually means that two lines were joined.
    if (twice)
        throw Error(fmt::format("{} is given twice", twice->name));
}

VectorParts partsOf(const Literal& vector)
{
    VectorParts parts;
    std::string_view rest = vector.text.substr(1, vector.text.size() - 2);
    for (bool isLast = false; !isLast; ++parts.count) {
        skipBlanks(rest);
        double decimal = 0;
        std::size_t length = readShortDecimal(rest, decimal);
        std::string_view text = rest.substr(0, length);
        std::optional<double> number = decimal;
        if (length == 0 || (length < rest.size() && rest[length] != ',')) {
            length = std::ranges::find(rest, ',') - rest.begin();
            text = trimmed(rest.substr(0, length));
            number = readReal(text);
        }
        isLast = length == rest.size();
        if (!number || parts.count == parts.texts.size() || (isLast && parts.count == 0))
            mustBe(vector, expectedVector);
        parts.texts[parts.count] = text;
        parts.numbers[parts.count] = *number;
        rest.remove_prefix(isLast ? length : length + 1);
    }
    return parts;
}

void VectorParts::putOnGround(std::size_t up)
{
    if (count != 2)
        return;
    texts[count] = "0";
    numbers[count] = 0;
    std::swap(texts[up], texts[count]);
    std::swap(numbers[up], numbers[count]);
    ++count;
}

std::int64_t readCount(const Literal& literal, std::int64_t least, std::int64_t most, const char* expectation)
{
    const auto number = parseNumber<std::int64_t>(literal.text);
    if (!number || *number < least || *number > most)
        mustBe(literal, expectation);
    return *number;
}

std::string_view readName(const Literal& literal)
{
    std::string_view shown = literal.text;
    skipBlanks(shown);
    if (shown.empty() || literal.text.size() > longestName)
        throw Error(fmt::format("{} must be a name of 1 to {} bytes", literal.name, longestName));
    return literal.text;
}

} // namespace walkerscope::logs
