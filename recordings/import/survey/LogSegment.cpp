#include "recordings/import/survey/LogSegment.h"

#include "protocol/base/Text.h"
#include "protocol/model/KindDescription.h"
#include "recordings/import/survey/Hashes.h"

// To tell which logs are of the same mission, each segment of a log keeps a small sample of its replicated values over
// time. A client's segment belongs with the server's segment whose sample agrees with its own.

namespace walkerscope::logs {
namespace {

constexpr std::size_t sampleSize = 2048;  ///< The number of entries in a ValueSample.
constexpr std::int64_t sampleStep = 4000; ///< A ValueSample groups values into steps of this many milliseconds.
/// Milliseconds between two samples of the time of day.
constexpr std::int64_t clockStep = 60'000;
constexpr std::int64_t maxFilledSteps = 16; ///< A server's last values are carried forward for at most this many steps.
constexpr std::size_t maxClockSamples = 10'000;

/// Returns the line from its record on. A record that was cut short may come before it.
std::string_view withoutPrefix(std::string_view line)
{
    std::size_t start = findRecord(line);
    for (std::size_t next = start; (next = findRecord(line, next + 1)) != std::string_view::npos;)
        start = line.substr(next).find(" t=") == std::string_view("@WK1").size() ? next : start;
    return line.substr(start);
}

} // namespace

RecordDigest& RecordDigester::digestOf(const LogRecord& record)
{
    RecordDigest& digest = m_digest;
    std::tie(digest.line, digest.time, digest.clock, digest.sequence, digest.id) =
        std::tie(record.line, record.time, record.clock, record.sequence, record.id);
    digest.textHash = hashOf(withoutPrefix(record.text));
    digest.valueHashes.clear();
    // Floats are left out, since they differ from machine to machine.
    const auto add = [&](std::uint64_t name, std::string_view text) {
        const auto number = parseNumber<std::uint64_t>(text);
        if (number || text.find('.') == std::string::npos)
            digest.valueHashes.emplace_back(hashOf(record.entity) + name, number ? *number : hashOf(text));
    };
    for (const StateValue& value : record.state) {
        if (value.unreadable || value.isPart)
            continue;
        const BuiltinField* field = value.field();
        const auto name = m_nameHashes.get(*value.key, [&] {
            const bool isReplicated = field ? field->info.replicated && field->info.type != FieldType::Single
                                            : std::ranges::count(m_replicated, value.key->name) > 0;
            return isReplicated ? std::optional(hashOf(value.key->name)) : std::nullopt;
        });
        if (name && field && field->info.type != FieldType::Text)
            digest.valueHashes.emplace_back(hashOf(record.entity) + *name, value.bits);
        else if (name)
            add(*name, value.text);
    }
    if (record.values.empty())
        return digest;
    // A numbered event has the same number and detail on the server and on its clients, so it counts as a value.
    for (const auto& [name, kind] : KindDescriptions::all()) {
        for (const NumberedEvents& events : kind.numberedEvents) {
            if (record.values.find(events.number) && record.values.find(events.detail))
                add(hashOf(events.name + ' ' + record.values.text(events.number)), record.values.text(events.detail));
        }
    }
    return digest;
}

void ValueSample::add(const RecordDigest& digest, bool isServer)
{
    // In milliseconds: a client may log a server's value earlier if its time is behind, and later because of lag.
    constexpr std::int64_t clientEarlierBy = 500;
    constexpr std::int64_t clientLaterBy = 3000;
    const std::int64_t first = (digest.time - (isServer ? clientEarlierBy : 0)) / sampleStep;
    const std::int64_t last = (digest.time + (isServer ? clientLaterBy : 0)) / sampleStep;
    for (m_step = std::max(m_step, last - maxFilledSteps); m_step < last; ++m_step) {
        for (const auto& [name, value] : m_held)
            insert(name, value, m_step + 1);
    }
    for (const auto& [name, value] : digest.valueHashes) {
        for (std::int64_t step = first; step <= last; ++step)
            insert(name, value, step);
        if (isServer && (m_held.size() < sampleSize || m_held.contains(name)))
            m_held[name] = value;
    }
}

void ValueSample::insert(std::uint64_t name, std::uint64_t value, std::int64_t step)
{
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
    const std::uint64_t insertion = (name + (value + 1) * odd * odd) * odd + static_cast<std::uint64_t>(step);
    if (std::exchange(m_inserted[insertion % m_inserted.size()], insertion) == insertion)
        return;
    const std::uint64_t key = mixed(name, step);
    // Each value sets one bit of the entry. The modulus is a prime, so that multiples of 64 get different bits too.
    if (m_values.size() < sampleSize || key <= m_values.rbegin()->first)
        m_values[key] |= std::uint64_t{1} << value % 61;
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

void LogSegment::add(const RecordDigest& digest)
{
    ++records;
    lines = lines.united({digest.line, digest.line});
    times = times.united({digest.time, digest.time});
    if (digest.sequence)
        sequences = sequences.united({*digest.sequence, *digest.sequence});
    if (const auto id = static_cast<std::int64_t>(digest.id); id != 0)
        ids = ids.united({id, id});
    if (digest.clock && clocks.size() < maxClockSamples &&
        (clocks.empty() || digest.time >= clocks.back().first + clockStep))
        clocks.emplace_back(digest.time, *digest.clock);
    const bool isServer = sameText(machine, serverName);
    values.add(digest, isServer);
    for (const Mark& mark : digest.marks)
        marks.add(mark, isServer);
}

std::optional<ClockTime> LogSegment::clockAtTimeZero(std::int64_t time) const
{
    if (clocks.empty())
        return std::nullopt;
    const auto after = std::ranges::upper_bound(clocks, time, {}, [](const auto& sample) { return sample.first; });
    const auto& [sampled, clock] = after == clocks.begin() ? *after : after[-1];
    return ((clock - sampled) % millisecondsInDay + millisecondsInDay) % millisecondsInDay;
}

} // namespace walkerscope::logs
