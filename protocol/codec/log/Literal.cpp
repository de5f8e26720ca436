#include "protocol/codec/log/Literal.h"

#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "protocol/codec/Codec.h"

#include <fmt/ranges.h>

#include <cmath>
#include <utility>

namespace walkerscope::logs {
namespace {

enum Form : unsigned { Flag = 1, Whole = 2, TooLongForReal = 4, Real = 8, Text = 16 };

std::string_view withoutPlus(std::string_view text)
{
    return text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
}

std::optional<bool> readFlag(std::string_view text)
{
    if (text.empty() || text[0] <= '9')
        return std::nullopt;
    const std::string lower = asciiLower(text.substr(0, 6));
    return lower == "true" || lower == "false" ? std::optional(lower == "true") : std::nullopt;
}

/// Parses an integer. Accepts "4.0", but not "1.23457e+06", which lost digits when it was printed.
std::optional<std::int64_t> readWhole(std::string_view text)
{
    if (const auto whole = parseNumber<std::int64_t>(withoutPlus(text)))
        return whole;
    constexpr double printedExactlyBelow = 1e6; // A script prints a float with six significant digits.
    const auto real = readReal(text);
    return real && std::abs(*real) < printedExactlyBelow && *real == std::floor(*real)
               ? std::optional<std::int64_t>(*real)
               : std::nullopt;
}

Form formOf(Reading reading)
{
    constexpr std::int64_t exactInReal = std::int64_t{1} << 53;
    const auto whole = fromBits<std::int64_t>(reading.bits);
    switch (reading.type) {
    case FieldType::Integer: return whole >= -exactInReal && whole <= exactInReal ? Whole : TooLongForReal;
    case FieldType::Bool: return Flag;
    case FieldType::Real: return Real;
    default: return Text;
    }
}

/// Returns true for text that is probably a corrupted number or boolean.
bool looksCorrupt(const Literal& literal)
{
    const std::string_view text = literal.text;
    const bool startsLikeNumber = !text.empty() && std::string_view("+-.0123456789").find(text[0]) != std::string::npos;
    constexpr std::size_t digitsInInteger = std::numeric_limits<std::int64_t>::digits10;
    const bool tooLongForInteger =
        text.size() > digitsInInteger && text.find_first_not_of("+-0123456789") == std::string::npos;
    return !literal.quoted && !tooLongForInteger &&
           (startsLikeNumber || std::string_view("true").starts_with(text) ||
            std::string_view("false").starts_with(text));
}

/// Returns true for text such as "007" and "12e3". Among text values these are probably ids, because scripts do not
/// print numbers that way.
bool looksLikeId(std::string_view text)
{
    const bool hasLeadingZero = text.size() > 1 && text[0] == '0' && text[1] != '.';
    return hasLeadingZero ||
           (text.find_first_of("eE") != std::string::npos && text.find_first_of(".+-") == std::string::npos);
}

Bits readInteger(const BuiltinField& field, std::string_view text)
{
    const auto [least, most] = field.layout.range();
    auto whole = readWhole(text);
    // A script has only signed 32-bit integers, so it prints the upper half of an unsigned one as negative.
    if (whole && most == UINT32_MAX && *whole < 0 && *whole >= INT32_MIN)
        whole = static_cast<std::uint32_t>(*whole);
    if (!whole || *whole < least || *whole > most)
        mustBe({field.info.name, text}, fmt::format("a whole number from {} to {}", least, most));
    return toBits(*whole);
}

Bits readEnum(const BuiltinField& field, std::string_view text)
{
    const auto& names = field.info.enumerants;
    const auto index = readWhole(text).value_or(std::ranges::find(names, asciiLower(text)) - names.begin());
    if (index < 0 || index >= std::ssize(names))
        mustBe({field.info.name, text}, fmt::format("one of {}, or its number from 0", fmt::join(names, ", ")));
    return index;
}

} // namespace

void mustBe(const Literal& literal, std::string_view expectation)
{
    throw Error(fmt::format("{} must be {}, not {}", literal.name, expectation, inQuotes(literal.text)));
}

// With up to 15 digits, both operands of the division are exact, so it rounds as from_chars() does.
std::size_t readShortDecimal(std::string_view text, double& real)
{
    static constexpr std::array powers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    const std::size_t first = text.starts_with('-') ? 1 : 0;
    std::uint64_t digits = 0;
    std::size_t at = first;
    const auto readDigits = [&] {
        for (; at < text.size() && text[at] >= '0' && text[at] <= '9'; ++at)
            digits = digits * 10 + (text[at] - '0');
    };
    readDigits();
    if (at == first)
        return 0;
    const std::size_t fraction = at < text.size() && text[at] == '.' ? ++at : at;
    readDigits();
    if (at - first > powers.size())
        return 0;
    const double size = static_cast<double>(static_cast<std::int64_t>(digits)) / powers[at - fraction];
    real = first == 0 ? size : -size;
    return at;
}

std::optional<double> readReal(std::string_view text)
{
    if (double real = 0; !text.empty() && readShortDecimal(text, real) == text.size())
        return real;
    text = withoutPlus(text);
    if (const auto real = parseNumber<double>(text))
        return real;
    const double sign = text.starts_with('-') ? -1 : 1;
    text.remove_prefix(sign < 0 ? 1 : 0);
    if (text.starts_with("1.#INF"))
        return sign * std::numeric_limits<double>::infinity();
    if (text.starts_with("1.#IND") || text.starts_with("1.#QNAN") || text.starts_with("1.#SNAN"))
        return std::numeric_limits<double>::quiet_NaN();
    return std::nullopt;
}

Reading Literal::reading() const
{
    if (quoted)
        return {};
    if (isPart)
        return {FieldType::Real, toBits(readReal(text).value_or(0))};
    const bool allDigits =
        std::ranges::all_of(text, [](char at) { return (at >= '0' && at <= '9') || at == '-' || at == '+'; });
    if (const auto whole = allDigits ? parseNumber<std::int64_t>(withoutPlus(text)) : std::nullopt)
        return {FieldType::Integer, toBits(*whole)};
    if (const auto flag = readFlag(text))
        return {FieldType::Bool, toBits(*flag)};
    // An integer past 64 bits keeps its digits as text.
    if (const auto real = allDigits ? std::nullopt : readReal(text))
        return {FieldType::Real, toBits(*real)};
    return {};
}

Value Literal::value() const
{
    const auto [type, bits] = reading();
    switch (type) {
    case FieldType::Bool: return bits != 0;
    case FieldType::Integer: return fromBits<std::int64_t>(bits);
    case FieldType::Real: return fromBits<double>(bits);
    default: return std::string(text);
    }
}

Bits readField(const BuiltinField& field, std::string_view text)
{
    if (field.info.type == FieldType::Integer)
        return readInteger(field, text);
    if (field.info.type == FieldType::Enum)
        return readEnum(field, text);
    if (field.info.type == FieldType::Bool) {
        if (text != "0" && text != "1" && !readFlag(text))
            mustBe({field.info.name, text}, "true, false, 1 or 0");
        return toBits(readFlag(text).value_or(text == "1"));
    }
    const auto real = readReal(text);
    if (!real)
        mustBe({field.info.name, text}, "a number like 12.5");
    return realField(field, *real, text);
}

Bits realField(const BuiltinField& field, double real, std::string_view text)
{
    // The largest float prints as 3.4028235e38, which is a little more than itself.
    constexpr double largest = std::numeric_limits<float>::max();
    constexpr double roundsToInfinity = 0x1.ffffffp127;
    if (std::isfinite(real) && std::abs(real) >= roundsToInfinity)
        mustBe({field.info.name, text}, "a number like 12.5");
    if (field.info.type != FieldType::Single)
        return toBits(real);
    return toBits(static_cast<float>(std::isfinite(real) ? std::clamp(real, -largest, largest) : real));
}

WatchTypes::Seen* WatchTypes::seenOf(std::string_view name)
{
    if (const auto known = m_seen.find(name); known != m_seen.end())
        return &known->second;
    return m_seen.size() < limits::listLength ? &m_seen[std::string(name)] : nullptr;
}

const WatchTypes::Seen* WatchTypes::find(std::string_view name) const
{
    const auto known = m_seen.find(name);
    return known == m_seen.end() ? nullptr : &known->second;
}

void WatchTypes::Seen::learn(const Literal& watch, Reading reading)
{
    if (const Form form = formOf(reading); form == Text && looksCorrupt(watch)) {
        ++corrupt;
    } else {
        forms |= form;
        ++valid;
    }
}

void WatchTypes::learn(const Literal& watch)
{
    if (Seen* seen = seenOf(watch.name))
        seen->learn(watch, watch.reading());
}

void WatchTypes::takeFrom(WatchTypes& other)
{
    for (const auto& [name, more] : std::exchange(other.m_seen, {})) {
        if (Seen* seen = seenOf(name))
            *seen = {seen->forms | more.forms, seen->valid + more.valid, seen->corrupt + more.corrupt,
                     seen->mixReported};
    }
}

std::optional<Value> WatchTypes::valueOf(const Literal& watch, Reading reading, const Seen* entry) const
{
    const Form form = formOf(reading);
    const Seen seen = entry ? *entry : Seen{};
    const bool corruptAreText = (seen.forms & Text) != 0 || seen.corrupt * 3 > seen.valid;
    if (form == Text && looksCorrupt(watch) && !corruptAreText)
        return std::nullopt;
    const unsigned forms = (form | seen.forms | (m_open && form == Whole ? Real : form)) & ~Text;
    if (form == Text || (form != Flag && corruptAreText && looksLikeId(watch.text)))
        return std::string(watch.text);
    // Converting to floating point would round the integer.
    if ((forms & Real) != 0 && form == TooLongForReal)
        return std::string(watch.text);
    if ((forms & Real) != 0)
        return toAxis(reading.bits, reading.type);
    return forms == Flag ? Value(reading.bits != 0) : Value(fromBits<std::int64_t>(reading.bits));
}

bool WatchTypes::isFirstTextAmongNumbers(const Literal& watch, const Value& value) const
{
    const Seen* seen = std::holds_alternative<std::string>(value) ? find(watch.name) : nullptr;
    return seen && (seen->forms & ~(Text | Flag)) != 0 && !std::exchange(seen->mixReported, true);
}

} // namespace walkerscope::logs
