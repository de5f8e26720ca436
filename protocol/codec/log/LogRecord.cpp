#include "protocol/codec/log/LogRecord.h"

#include "protocol/base/Error.h"
#include "protocol/base/ShortText.h"
#include "protocol/base/Text.h"
#include "protocol/codec/log/ShapeRecord.h"
#include "protocol/model/KindDescription.h"
#include "protocol/model/LogKeys.h"

#include <fmt/format.h>

namespace walkerscope::logs {
namespace {

constexpr std::string_view marker = "@WK";

/// Returns the enum field that gives the type of a declared event's value, or null if there is none.
const BuiltinField* enumFieldOf(const std::string& event, std::string_view value)
{
    const auto [declared, kind] = findEventKind(event);
    if (!kind || !declared->hasValue(value))
        return nullptr;
    const auto found = std::ranges::find(kind->enumValues, value, &EnumValue::name);
    return found == kind->enumValues.end() ? nullptr : &builtinFields()[found->field];
}

/// Returns true if the record is in single quotes. Printing a variable gives `string line = '...'`.
bool isWrapped(std::string_view line, std::size_t start)
{
    return start > 0 && line[start - 1] == '\'' && trimmed(line.substr(start)).ends_with('\'');
}

bool isServerName(std::string_view typed)
{
    constexpr char lower = 0x20;
    return std::ranges::equal(typed, std::string_view(serverName),
                              [](char own, char wanted) { return (own | lower) == wanted; });
}

bool hasRole(const std::vector<Pair>& pairs, Key::Role role)
{
    return std::ranges::any_of(pairs, [role](const Pair& pair) { return pair.key->role == role; });
}

EventId readCause(const Literal& literal)
{
    const std::size_t colon = literal.text.rfind(':');
    const auto counter = parseNumber<std::uint64_t>(literal.text.substr(colon + 1));
    if (!counter && !literal.text.empty())
        mustBe(literal, "machine:counter, like server:12");
    return {colon == std::string_view::npos ? "" : machineName(literal.text.substr(0, colon)), counter.value_or(0)};
}

void addEventValue(LogRecord& record, const Literal& literal)
{
    if (literal.name == "id") {
        record.id = readCount(literal, 0, INT64_MAX / 2, "a whole number from 1");
    } else if (literal.name == "cause") {
        record.cause = readCause(literal);
    } else if (const BuiltinField* field = enumFieldOf(record.kind, literal.name)) {
        record.values.add(std::string(literal.name), valueFromBits(readField(*field, literal.text), field->info));
    } else {
        record.values.add(std::string(literal.name), literal.value());
    }
}

[[noreturn]] void refuseWithoutEntity(std::string_view key)
{
    throw Error(fmt::format("{} belongs to an entity, but the record has no w=", key));
}

void requireEntityFor(const LogRecord& record, const Key& key)
{
    if (record.entity.empty() && key.field && key.field->info.scope == FieldScope::Entity)
        refuseWithoutEntity(key.name);
}

/// Sets the members in place, since copying a value that was just made member by member would stall the processor.
StateValue& addState(LogRecord& record, const Key& key, std::string_view text, Reading reading)
{
    StateValue& value = record.state.emplace_back();
    value.key = &key;
    value.text = text;
    value.bits = reading.bits;
    value.type = reading.type;
    return value;
}

void addStateValue(LogRecord& record, const Key& key, const Literal& literal)
{
    if (!key.field && key.isVector)
        mustBe(literal, expectedVector);
    requireEntityFor(record, key);
    Reading reading;
    if (!key.field)
        reading = literal.reading();
    else if (key.field->info.type != FieldType::Text)
        reading.bits = readField(*key.field, literal.text);
    addState(record, key, literal.text, reading).quoted = literal.quoted;
}

/// Returns true if the text is a prefix of a value that the field could have.
bool looksCutShort(const LogRecord& record, const Pair& pair)
{
    const std::string_view text = pair.literal.text;
    const BuiltinField* field = record.kind.empty() ? pair.key->field : enumFieldOf(record.kind, pair.key->name);
    const auto continues = [text](std::string_view whole) { return whole.starts_with(text); };
    return text.empty() || text == "-" || text.ends_with(':') || continues("true") || continues("false") ||
           (field && std::ranges::any_of(field->info.enumerants, continues));
}

/// Reads and removes the heading keys: t, m, w, seq and ev.
void takeHeading(LogRecord& record, std::vector<Pair>& pairs)
{
    std::string_view machine;
    std::string_view entity;
    std::erase_if(pairs, [&](const Pair& pair) {
        const Literal& literal = pair.literal;
        switch (pair.key->role) {
        case Key::Role::Time: record.time = readCount(literal, -latestTime, latestTime, "whole milliseconds"); break;
        case Key::Role::Machine: machine = isServerName(readName(literal)) ? serverName : literal.text; break;
        case Key::Role::Entity: entity = readName(literal); break;
        case Key::Role::Sequence:
            record.sequence = readCount(literal, 0, INT64_MAX / 2, "a whole number from 0");
            break;
        case Key::Role::Event: record.kind = readName(literal); break;
        default: return false;
        }
        return true;
    });
    overwrite(record.machine, machine);
    overwrite(record.entity, entity);
}

/// Reads and removes the keys that are reserved only in @WK2 records. Returns the entity's kind, if it is given.
std::string_view takeWorldKeys(LogRecord& record, std::vector<Pair>& pairs, std::size_t upPart)
{
    std::string_view entityKind;
    const bool draws = hasRole(pairs, Key::Role::Draw);
    std::vector<Pair> ofShape;
    std::erase_if(pairs, [&](const Pair& pair) {
        const Literal& literal = pair.literal;
        if (draws && isShapeKey(literal.name)) {
            ofShape.push_back(pair);
            return true;
        }
        if (pair.key->role != Key::Role::Kind && pair.key->role != Key::Role::Parent)
            return false;
        try {
            if (record.entity.empty())
                refuseWithoutEntity(literal.name);
            if (pair.key->role == Key::Role::Kind)
                entityKind = readName(literal);
            else
                record.parent = std::string(literal.text.empty() ? "" : readName(literal));
        } catch (const Error& error) {
            record.faults.push_back(fmt::format("{}; the value is left out", error.what()));
        }
        return true;
    });
    try {
        if (draws)
            record.shape = std::make_unique<DebugShape>(readShape(ofShape, !record.entity.empty(), upPart));
    } catch (const Error& error) {
        record.faults.push_back(fmt::format("{}; the shape is left out", error.what()));
    }
    record.onlyDraws = draws && pairs.empty() && record.kind.empty();
    return entityKind;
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
        if (const std::string_view value = line.substr(equals + 1, length);
            end == line.size() && !value.starts_with('"') && !isVectorText(value))
            return trusted;
        trusted = end;
    }
}

/// Each value is redacted separately, so that a redaction cannot remove neighbouring values.
bool RecordParser::redactPairs(LogRecord& record, Redactor& redactor)
{
    bool changed = false;
    for (auto& [literal, isVector, key] : m_pairs) {
        if (!key->mayHoldSecret && !Redactor::mayHoldSecret(literal.text))
            continue;
        const Key& hidden = m_keys[redactor.redact(key->name)];
        const std::string_view text = record.keep(redactor.redact(literal.text, hidden.name));
        changed = changed || &hidden != key || text != literal.text;
        key = &hidden;
        literal = {hidden.name, text, literal.quoted};
    }
    return changed;
}

void RecordParser::addVector(LogRecord& record, const Pair& pair)
{
    if (record.kind.empty() && pair.key->field)
        throw Error(fmt::format("{} is a single value, not a vector", pair.key->name));
    if (record.kind.empty() && pair.key->isQuaternion)
        requireQuaternion(pair.literal);
    VectorParts parts = partsOf(pair.literal);
    if (record.kind.empty() ? pair.key->isVector : pair.key->name == "position")
        parts.putOnGround(m_upPart);
    for (std::size_t part = 0; part < parts.count; ++part) {
        const Key& key = m_keys.partOf(*pair.key, part);
        if (!record.kind.empty()) {
            record.values.add(key.name, parts.numbers[part]);
            continue;
        }
        requireEntityFor(record, key);
        const double number = parts.numbers[part];
        const Bits bits = key.field ? realField(*key.field, number, parts.texts[part]) : toBits(number);
        addState(record, key, parts.texts[part], {FieldType::Real, bits}).isPart = true;
    }
}

void RecordParser::addValue(LogRecord& record, const Pair& pair)
try {
    if (pair.key->isReserved)
        throw Error(fmt::format("the name {} is reserved; choose another", pair.key->name));
    if (pair.isVector)
        addVector(record, pair);
    else if (record.kind.empty())
        addStateValue(record, *pair.key, pair.literal);
    else
        addEventValue(record, pair.literal);
} catch (const Error& error) {
    record.faults.push_back(fmt::format("{}; the value is left out", error.what()));
    record.cutShort = pair.key == record.lastKey && looksCutShort(record, pair);
    if (!record.kind.empty() || pair.key->isReserved)
        return;
    record.state.push_back({.key = pair.key, .unreadable = true});
    for (std::size_t part = 0; part < pair.key->parts.size(); ++part)
        record.state.push_back({.key = &m_keys.partOf(*pair.key, part), .unreadable = true});
}

void LogRecord::clear()
{
    time = line = nearestRecord = 0;
    kind.clear();
    cause.machine.clear();
    parent.reset();
    shape.reset();
    onlyDraws = cutShort = false;
    sequence.reset();
    state.clear();
    id = cause.counter = 0;
    values.clear();
    faults.clear();
    lastKey = nullptr;
    clock.reset();
    otherTexts.clear();
    origin = Origin::Script;
}

RecordPtr RecordParser::newRecord()
{
    if (m_spares.empty())
        m_spares.push_back(std::make_unique<LogRecord>());
    RecordPtr record(m_spares.back().release(), {&m_spares});
    m_spares.pop_back();
    record->clear();
    return record;
}

std::string_view RecordParser::split(std::string_view text, bool wrapped)
{
    text = trimmed(text);
    text.remove_suffix(wrapped ? 1 : 0);
    const std::string_view version = wordOf(text);
    if (version != "@WK1" && version != "@WK2")
        throw Error(fmt::format("this Walkerscope reads records that start with \"@WK1 \" or \"@WK2 \", not {}",
                                inQuotes(version)));
    splitPairs(text.substr(version.size()), m_keys, m_pairs);
    if (!hasRole(m_pairs, Key::Role::Time))
        throw Error("the record has no time (t=)");
    return version;
}

void RecordParser::redact(LogRecord& record, std::size_t start, bool wrapped, Redactor& redactor)
{
    // The values must point into a text that stays as it is.
    const std::string_view logged = record.keep(record.text.substr(start));
    const std::string_view version = split(logged, wrapped);
    record.text = redactor.redact(m_prefix.text);
    if (!redactPairs(record, redactor)) {
        record.text += logged;
        return;
    }
    record.text += version;
    for (const auto& [literal, isVector, key] : m_pairs)
        record.text += fmt::format(" {1}={0}{2}{0}", literal.quoted ? "\"" : "", literal.name, literal.text);
    record.text += wrapped ? "'" : "";
}

RecordPtr RecordParser::parse(std::string_view line, std::size_t start, Redactor& redactor)
{
    RecordPtr record = newRecord();
    record->text = line;
    if (const std::string_view prefix = line.substr(0, start); !sameText(prefix, m_prefix.text)) {
        m_prefix.text = prefix;
        m_prefix.clock = lastClockIn(prefix);
        m_prefix.mayHoldSecret = Redactor::mayHoldSecret(prefix);
    }
    record->clock = m_prefix.clock;
    const auto mayBeRedacted = [](const Pair& pair) {
        return pair.key->mayHoldSecret || Redactor::mayHoldSecret(pair.literal.text);
    };
    const bool wrapped = isWrapped(line, start);
    const bool isSecondVersion = split(std::string_view(record->text).substr(start), wrapped) == "@WK2";
    if (m_prefix.mayHoldSecret || std::ranges::any_of(m_pairs, mayBeRedacted))
        redact(*record, start, wrapped, redactor);
    if (const Pair& last = m_pairs.back(); !wrapped && !last.literal.quoted && !last.isVector)
        record->lastKey = last.key;

    takeHeading(*record, m_pairs);
    overwrite(record->entityKind, isSecondVersion ? takeWorldKeys(*record, m_pairs, m_upPart) : "");
    for (const Pair& pair : m_pairs)
        addValue(*record, pair);
    if (record->values.size() > 2 * mostValues)
        throw Error(fmt::format("an event is limited to {} values, counting a vector's parts", 2 * mostValues));
    return record;
}

std::string machineName(std::string_view typed)
{
    return std::string(isServerName(typed) ? serverName : typed);
}

} // namespace walkerscope::logs
