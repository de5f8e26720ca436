#include "recordings/logs/LogRecord.h"

#include "protocol/Error.h"
#include "protocol/Text.h"

#include <fmt/format.h>

#include <unordered_map>

namespace walkerscope::logs {
namespace {

constexpr std::string_view marker = "@WK";
constexpr std::string_view blanks = " \t";
constexpr std::size_t mostValues = 500;
constexpr std::size_t longestName = 200;
constexpr auto npos = std::string_view::npos;

const BuiltinField* fieldNamed(const std::string& name)
{
    static const auto byName = [] {
        std::unordered_map<std::string, const BuiltinField*> map;
        for (const BuiltinField& field : builtinFields())
            map[field.info.name] = &field;
        return map;
    }();
    const auto found = byName.find(name);
    return found == byName.end() ? nullptr : found->second;
}

/// Printing a variable gives `string line = '...'`.
bool isWrapped(std::string_view line, std::size_t start)
{
    return start > 0 && line[start - 1] == '\'' && trimmed(line.substr(start)).ends_with('\'');
}

/// The length of the value that starts the text, with its quotes or brackets; npos if they are not closed.
std::size_t valueLength(std::string_view text)
{
    if (!text.starts_with('"') && !text.starts_with('<'))
        return std::min(text.find_first_of(blanks), text.size());
    const char closing = text[0] == '"' ? '"' : '>';
    for (std::size_t end = text.find(closing, 1); end != npos; end = text.find(closing, end + 1)) {
        if (end + 1 == text.size() || blanks.find(text[end + 1]) != npos)
            return end + 1;
    }
    return npos;
}

void addVector(std::vector<Literal>& literals, const std::string& name, std::string_view text)
{
    const auto parts = split(text.substr(1, text.size() - 2), ',');
    const auto isNumber = [](std::string_view part) { return readReal(trimmed(part)).has_value(); };
    if (parts.size() < 3 || parts.size() > 4 || !std::ranges::all_of(parts, isNumber))
        throw Error(fmt::format("{} must be a vector like <1, 2.5, 3>, not {}", name, inQuotes(text)));
    if (fieldNamed(name))
        throw Error(fmt::format("{} is a single value, not a vector", name));
    for (std::size_t i = 0; i < parts.size(); ++i) {
        std::string part(trimmed(parts[i]));
        // Its parts are floats, however they print.
        if (part.find_first_not_of("+-0123456789") == npos)
            part += ".0";
        literals.push_back({name + '.' + "xyzw"[i], std::move(part)});
    }
}

std::vector<Literal> splitPairs(std::string_view text)
{
    std::vector<Literal> literals;
    while (!(text = trimmed(text)).empty()) {
        const std::string_view word = text.substr(0, text.find_first_of(blanks));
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
        if (text.starts_with('<'))
            addVector(literals, name, text.substr(0, length));
        else if (text.starts_with('"'))
            literals.push_back({name, std::string(text.substr(1, length - 2)), true});
        else
            literals.push_back({name, std::string(text.substr(0, length))});
        text.remove_prefix(length);
        if (literals.size() > mostValues)
            throw Error(fmt::format("a record is limited to {} values", mostValues));
    }
    return literals;
}

/// A key that comes twice most often means that two lines have run together.
void refuseRepeats(const std::vector<Literal>& literals)
{
    std::vector<std::string_view> names;
    names.reserve(literals.size());
    for (const Literal& literal : literals)
        names.emplace_back(literal.name);
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end())
        throw Error(fmt::format("{} is given twice", *twice));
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

EventId readCause(const Literal& literal)
{
    const std::size_t colon = literal.text.rfind(':');
    const auto counter = parseNumber<std::uint64_t>(literal.text.substr(colon + 1));
    if (!counter && !literal.text.empty())
        throw Error(fmt::format("cause must be machine:counter, like server:12, not {}", inQuotes(literal.text)));
    return {colon == npos ? "" : machineName(literal.text.substr(0, colon)), counter.value_or(0)};
}

void addEventValue(LogRecord& record, const Literal& literal)
{
    if (literal.name == "id") {
        record.id = readCount(literal, 0, INT64_MAX, "a whole number from 1");
    } else if (literal.name == "cause") {
        record.cause = readCause(literal);
    } else if (literal.name == "jumpKind") {
        const BuiltinField& kind = builtinFields()[fields::jump::kind.id];
        record.values.add(literal.name, valueFromBits(readField(kind, literal.text), kind.info));
    } else {
        record.values.add(literal.name, literal.value());
    }
}

void addStateValue(LogRecord& record, Literal literal)
{
    const BuiltinField* field = fieldNamed(literal.name);
    if (!field && fieldNamed(literal.name + ".x"))
        throw Error(fmt::format("{} must be a vector like <1, 2.5, 3>, not {}", literal.name, inQuotes(literal.text)));
    if (!field)
        record.watches.push_back(std::move(literal));
    else if (field->info.scope == FieldScope::Walker && record.walker.empty())
        throw Error(fmt::format("{} belongs to a walker, but the record has no w=", literal.name));
    else if (field->info.type == FieldType::Text)
        record.fields.push_back({field, 0, std::move(literal.text)});
    else
        record.fields.push_back({field, readField(*field, literal.text)});
}

/// Moves the keys that say when, where and what into the record, and returns the rest.
std::vector<Literal> takeHeading(LogRecord& record, std::vector<Literal> literals)
{
    if (std::ranges::count(literals, "t", &Literal::name) == 0)
        throw Error("the record has no time (t=)");
    std::vector<Literal> rest;
    for (Literal& literal : literals) {
        if (literal.name == "t")
            record.time = readCount(literal, -latestTime, latestTime, "whole milliseconds");
        else if (literal.name == "m")
            record.machine = machineName(readName(literal));
        else if (literal.name == "w")
            record.walker = readName(literal);
        else if (literal.name == "seq")
            record.sequence = readCount(literal, 0, INT64_MAX / 2, "a whole number from 0");
        else if (literal.name == "ev")
            record.kind = readName(literal);
        else if (literal.name == "log.file" || literal.name == "log.line" || literal.name == "log.text")
            throw Error(fmt::format("the name {} is taken; choose another", literal.name));
        else
            rest.push_back(std::move(literal));
    }
    return rest;
}

} // namespace

std::size_t findRecord(std::string_view line)
{
    for (std::size_t start = line.find(marker); start != npos; start = line.find(marker, start + 1)) {
        const std::string_view rest = line.substr(start + marker.size());
        if (!rest.empty() && rest[0] >= '1' && rest[0] <= '9')
            return start;
    }
    return npos;
}

std::size_t trustedLength(std::string_view line, std::size_t start)
{
    if (isWrapped(line, start))
        return line.size();
    for (std::size_t trusted = std::min(line.find_first_of(blanks, start), line.size());;) {
        const std::size_t equals = line.find('=', trusted);
        const std::size_t length = equals == npos ? npos : valueLength(line.substr(equals + 1));
        if (length == npos)
            return trusted;
        const std::size_t end = equals + 1 + length;
        if (end == line.size() && (length == 0 || (line[equals + 1] != '"' && line[equals + 1] != '<')))
            return trusted;
        trusted = end;
    }
}

LogRecord parseRecord(std::string_view line, std::size_t start)
{
    std::string_view text = trimmed(line.substr(start));
    text.remove_suffix(isWrapped(line, start) ? 1 : 0);
    const std::string_view version = text.substr(0, text.find_first_of(blanks));
    if (version != "@WK1")
        throw Error(fmt::format("this Walkerscope reads records that start with \"@WK1 \", not {}", inQuotes(version)));
    std::vector<Literal> literals = splitPairs(text.substr(version.size()));
    refuseRepeats(literals);

    LogRecord record;
    for (Literal& literal : takeHeading(record, std::move(literals))) {
        if (record.kind.empty())
            addStateValue(record, std::move(literal));
        else
            addEventValue(record, literal);
    }
    return record;
}

std::string machineName(std::string_view typed)
{
    return std::string(asciiLower(typed) == serverName ? serverName : typed);
}

} // namespace walkerscope::logs
