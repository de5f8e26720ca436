#include "protocol/codec/log/LogRecord.h"

#include "protocol/codec/log/ShapeRecord.h"
#include "protocol/model/Error.h"
#include "protocol/model/KindDescription.h"
#include "protocol/model/LogKeys.h"
#include "protocol/model/Text.h"

#include <fmt/format.h>

#include <unordered_map>

namespace walkerscope::logs {
namespace {

constexpr std::string_view marker = "@WK";

/// The enum field that a value of a declared event is one of; null for any other.
const BuiltinField* enumFieldOf(const std::string& event, const std::string& value)
{
    const auto [declared, kind] = findEventKind(event);
    if (!kind || !declared->hasValue(value))
        return nullptr;
    const auto found = std::ranges::find(kind->enumValues, value, &EnumValue::name);
    return found == kind->enumValues.end() ? nullptr : &builtinFields()[found->field];
}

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

EventId readCause(const Literal& literal)
{
    const std::size_t colon = literal.text.rfind(':');
    const auto counter = parseNumber<std::uint64_t>(literal.text.substr(colon + 1));
    if (!counter && !literal.text.empty())
        throw Error(fmt::format("cause must be machine:counter, like server:12, not {}", inQuotes(literal.text)));
    return {colon == std::string_view::npos ? "" : machineName(literal.text.substr(0, colon)), counter.value_or(0)};
}

void addEventValue(LogRecord& record, const Literal& literal)
{
    if (literal.name == "id") {
        record.id = readCount(literal, 0, INT64_MAX / 2, "a whole number from 1");
    } else if (literal.name == "cause") {
        record.cause = readCause(literal);
    } else if (const BuiltinField* field = enumFieldOf(record.kind, literal.name)) {
        record.values.add(literal.name, valueFromBits(readField(*field, literal.text), field->info));
    } else {
        record.values.add(literal.name, literal.value());
    }
}

void addStateValue(LogRecord& record, Literal literal)
{
    const BuiltinField* field = fieldNamed(literal.name);
    if (!field && fieldNamed(literal.name + ".x"))
        throw Error(fmt::format("{} must be a vector like <1, 2.5, 3>, not {}", literal.name, inQuotes(literal.text)));
    if (field && field->info.scope == FieldScope::Entity && record.entity.empty())
        throw Error(fmt::format("{} belongs to an entity, but the record has no w=", literal.name));
    const Bits bits = field && field->info.type != FieldType::Text ? readField(*field, literal.text) : 0;
    record.state.push_back({std::move(literal), field, bits});
}

bool isReserved(const std::string& name)
{
    return name.starts_with("log.") && std::ranges::count(logKeys::all, name) > 0;
}

/// Whether the text is the start of what the field could have been.
bool looksCutShort(const LogRecord& record, const Literal& literal)
{
    const BuiltinField* field = record.kind.empty() ? fieldNamed(literal.name) : enumFieldOf(record.kind, literal.name);
    const auto continues = [&](std::string_view whole) { return whole.starts_with(literal.text); };
    return literal.text.empty() || literal.text == "-" || literal.text.ends_with(':') || continues("true") ||
           continues("false") || (field && std::ranges::any_of(field->info.enumerants, continues));
}

void addValue(LogRecord& record, const Pair& pair)
try {
    if (isReserved(pair.literal.name))
        throw Error(fmt::format("the name {} is taken; choose another", pair.literal.name));
    if (pair.isVector && record.kind.empty() && fieldNamed(pair.literal.name))
        throw Error(fmt::format("{} is a single value, not a vector", pair.literal.name));
    if (pair.isVector && record.kind.empty() && fieldNamed(pair.literal.name + ".w"))
        requireQuaternion(pair.literal);
    const auto add = [&record](const Literal& literal) {
        record.kind.empty() ? addStateValue(record, literal) : addEventValue(record, literal);
    };
    if (pair.isVector)
        std::ranges::for_each(partsOf(pair.literal), add);
    else
        add(pair.literal);
} catch (const Error& error) {
    const std::string& name = pair.literal.name;
    record.faults.push_back(fmt::format("{}; the value is left out", error.what()));
    record.cutShort = name == record.lastKey && looksCutShort(record, pair.literal);
    if (!record.kind.empty() || isReserved(name))
        return;
    for (const char* part : {"", ".x", ".y", ".z", ".w"})
        record.state.push_back({{name + part}, fieldNamed(name + part), 0, true});
}

/// Reads the keys that say when, where and what. False for any other.
bool takeHeading(LogRecord& record, const Literal& literal)
{
    if (literal.name == "t")
        record.time = readCount(literal, -latestTime, latestTime, "whole milliseconds");
    else if (literal.name == "m")
        record.machine = machineName(readName(literal));
    else if (literal.name == "w")
        record.entity = readName(literal);
    else if (literal.name == "seq")
        record.sequence = readCount(literal, 0, INT64_MAX / 2, "a whole number from 0");
    else if (literal.name == "ev")
        record.kind = readName(literal);
    else
        return false;
    return true;
}

/// Takes out the keys that only @WK2 reserves.
void takeWorldKeys(LogRecord& record, std::vector<Pair>& pairs)
{
    const bool draws = std::ranges::any_of(pairs, [](const Pair& pair) { return pair.literal.name == "draw"; });
    std::vector<Pair> ofShape;
    std::erase_if(pairs, [&](const Pair& pair) {
        const Literal& literal = pair.literal;
        if (draws && isShapeKey(literal.name)) {
            ofShape.push_back(pair);
            return true;
        }
        if (literal.name != "kind" && literal.name != "parent")
            return false;
        try {
            if (record.entity.empty())
                throw Error(fmt::format("{} belongs to an entity, but the record has no w=", literal.name));
            if (literal.name == "kind")
                record.entityKind = readName(literal);
            else
                record.parent = literal.text.empty() ? "" : readName(literal);
        } catch (const Error& error) {
            record.faults.push_back(fmt::format("{}; the value is left out", error.what()));
        }
        return true;
    });
    try {
        if (draws)
            record.shape = std::make_unique<DebugShape>(readShape(ofShape, !record.entity.empty()));
    } catch (const Error& error) {
        record.faults.push_back(fmt::format("{}; the shape is left out", error.what()));
    }
    record.onlyDraws = draws && pairs.empty() && record.kind.empty();
}

/// Returns whether that changed it. Each value is redacted by itself, so that no secret can swallow its neighbours.
bool redact(Pair& pair, Redactor& redactor)
{
    bool changed = false;
    for (std::string* text : {&pair.literal.name, &pair.literal.text}) {
        std::string redacted = redactor.redact(*text, text == &pair.literal.text ? pair.literal.name : "");
        changed = changed || redacted != *text;
        *text = std::move(redacted);
    }
    return changed;
}

} // namespace

std::size_t findRecord(std::string_view line, std::size_t from)
{
    for (std::size_t start = line.find(marker, from); start != std::string_view::npos;
         start = line.find(marker, start + 1)) {
        const std::string_view rest = line.substr(start + marker.size());
        if (!rest.empty() && rest[0] >= '1' && rest[0] <= '9')
            return start;
    }
    return std::string_view::npos;
}

std::size_t trustedLength(std::string_view line, std::size_t start)
{
    if (isWrapped(line, start))
        return line.size();
    for (std::size_t trusted = std::min(line.find_first_of(recordBlanks, start), line.size());;) {
        const std::size_t equals = line.find('=', trusted);
        const std::size_t length =
            equals == std::string_view::npos ? std::string_view::npos : valueLength(line.substr(equals + 1));
        if (length == std::string_view::npos)
            return trusted;
        const std::size_t end = equals + 1 + length;
        if (end == line.size() && (length == 0 || (line[equals + 1] != '"' && line[equals + 1] != '<')))
            return trusted;
        trusted = end;
    }
}

LogRecord parseRecord(std::string_view line, std::size_t start, Redactor& redactor)
{
    std::string_view text = trimmed(line.substr(start));
    const bool wrapped = isWrapped(line, start);
    text.remove_suffix(wrapped ? 1 : 0);
    const std::string_view version = wordOf(text);
    if (version != "@WK1" && version != "@WK2")
        throw Error(fmt::format("this Walkerscope reads records that start with \"@WK1 \" or \"@WK2 \", not {}",
                                inQuotes(version)));
    std::vector<Pair> pairs = splitPairs(text.substr(version.size()));
    if (std::ranges::none_of(pairs, [](const Pair& pair) { return pair.literal.name == "t"; }))
        throw Error("the record has no time (t=)");

    LogRecord record{.clock = lastClockIn(line.substr(0, start)), .text = redactor.redact(line.substr(0, start))};
    bool redacted = false;
    if (Redactor::mayHoldSecret(text.substr(version.size()))) {
        for (Pair& pair : pairs)
            redacted = redact(pair, redactor) || redacted;
    }
    if (redacted) {
        record.text += version;
        for (const Pair& pair : pairs)
            record.text += ' ' + pair.printed();
        record.text += wrapped ? "'" : "";
    } else {
        record.text += line.substr(start);
    }
    if (const Pair& last = pairs.back(); !wrapped && !last.literal.quoted && !last.isVector)
        record.lastKey = last.literal.name;

    std::erase_if(pairs, [&record](const Pair& pair) { return takeHeading(record, pair.literal); });
    if (version == "@WK2")
        takeWorldKeys(record, pairs);
    record.state.reserve(record.kind.empty() ? pairs.size() : 0);
    for (const Pair& pair : pairs)
        addValue(record, pair);
    if (record.values.size() > 2 * mostValues)
        throw Error(fmt::format("an event is limited to {} values, counting a vector's parts", 2 * mostValues));
    return record;
}

std::string machineName(std::string_view typed)
{
    return std::string(asciiLower(typed) == serverName ? serverName : typed);
}

} // namespace walkerscope::logs
