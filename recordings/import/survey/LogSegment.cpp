#include "recordings/import/survey/LogSegment.h"

#include "protocol/base/Text.h"
#include "protocol/model/KindDescription.h"

namespace walkerscope::logs {
namespace {

constexpr std::size_t sampleSize = 2048;
constexpr std::int64_t sampleStep = 4000; ///< Milliseconds in one step of a ValueSample.
/// Milliseconds between two samples of the time of day.
constexpr std::int64_t clockStep = 60'000;
constexpr std::int64_t longestFill = 16; ///< The most steps that a server's held values are filled in for.
constexpr std::size_t mostClocks = 10'000;

std::uint64_t hashOf(std::string_view text)
{
    return std::hash<std::string_view>()(text);
}

std::uint64_t mixed(std::uint64_t a, std::uint64_t b)
{
    const std::array both{a, b};
    return hashOf({reinterpret_cast<const char*>(both.data()), sizeof both});
}

} // namespace

RecordStamp RecordStamper::stampOf(const LogRecord& record)
{
    RecordStamp stamp{record.line, record.time, record.clock, record.sequence, record.id};
    stamp.textHash = hashOf(std::string_view(record.text).substr(findRecord(record.text)));
    // Floats differ from machine to machine.
    const auto add = [&](const std::string& name, const std::string& text) {
        if (text.find('.') == std::string::npos)
            stamp.valueHashes.emplace_back(hashOf(record.entity) + hashOf(name),
                                           parseNumber<std::uint64_t>(text).value_or(hashOf(text)));
    };
    for (const StateValue& value : record.state) {
        const BuiltinField* field = value.field();
        const auto isShared = [&] {
            return field ? field->info.replicated && field->info.type != FieldType::Single
                         : std::ranges::count(m_replicated, value.key->name) > 0;
        };
        if (!value.unreadable && !value.isPart && m_isShared.get(*value.key, isShared))
            add(value.key->name,
                field && field->info.type != FieldType::Text ? std::to_string(value.bits) : value.text);
    }
    if (record.values.empty())
        return stamp;
    // A client's event has the number and the detail of the server's that it follows.
    for (const auto& [name, kind] : KindDescriptions::all()) {
        for (const NumberedEvents& events : kind.numberedEvents) {
            if (record.values.find(events.number) && record.values.find(events.detail))
                add(events.name + ' ' + record.values.text(events.number), record.values.text(events.detail));
        }
    }
    return stamp;
}

void ValueSample::add(const RecordStamp& stamp, bool isServer)
{
    // In milliseconds: a client may log a server's value earlier if its time is behind, and later because of lag.
    constexpr std::int64_t clientEarlierBy = 500;
    constexpr std::int64_t clientLaterBy = 3000;
    const std::int64_t first = (stamp.time - (isServer ? clientEarlierBy : 0)) / sampleStep;
    const std::int64_t last = (stamp.time + (isServer ? clientLaterBy : 0)) / sampleStep;
    for (m_step = std::max(m_step, last - longestFill); m_step < last; ++m_step) {
        for (const auto& [name, value] : m_held)
            insert(name, value, m_step + 1);
    }
    for (const auto& [name, value] : stamp.valueHashes) {
        for (std::int64_t step = first; step <= last; ++step)
            insert(name, value, step);
        if (isServer && (m_held.size() < sampleSize || m_held.contains(name)))
            m_held[name] = value;
    }
}

void ValueSample::insert(std::uint64_t name, std::uint64_t value, std::int64_t step)
{
    const std::uint64_t key = mixed(name, step);
    if (m_values.size() < sampleSize || key <= m_values.rbegin()->first)
        m_values[key] |= std::uint64_t{1} << value % 61; // Numbers that are near each other get different bits.
    if (m_values.size() > sampleSize)
        m_values.erase(std::prev(m_values.end()));
}

ValueSample::Comparison ValueSample::compareWith(const ValueSample& other) const
{
    Comparison comparison;
    for (const auto& [key, values] : m_values) {
        if (const auto theirs = other.m_values.find(key); theirs != other.m_values.end())
            ++((values & theirs->second) != 0 ? comparison.equal : comparison.different);
    }
    return comparison;
}

void LogSegment::add(const RecordStamp& stamp)
{
    ++records;
    lines = lines.united({stamp.line, stamp.line});
    times = times.united({stamp.time, stamp.time});
    if (stamp.sequence)
        sequences = sequences.united({*stamp.sequence, *stamp.sequence});
    if (const auto id = static_cast<std::int64_t>(stamp.id); id != 0)
        ids = ids.united({id, id});
    if (stamp.clock && clocks.size() < mostClocks && (clocks.empty() || stamp.time >= clocks.back().first + clockStep))
        clocks.emplace_back(stamp.time, *stamp.clock);
    values.add(stamp, machine == serverName);
}

std::optional<ClockTime> LogSegment::zeroClock(std::int64_t time) const
{
    if (clocks.empty())
        return std::nullopt;
    const auto after = std::ranges::upper_bound(clocks, time, {}, [](const auto& sample) { return sample.first; });
    const auto& [sampled, clock] = after == clocks.begin() ? *after : after[-1];
    return ((clock - sampled) % millisecondsInDay + millisecondsInDay) % millisecondsInDay;
}

} // namespace walkerscope::logs
