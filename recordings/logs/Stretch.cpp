#include "recordings/logs/Stretch.h"

namespace walkerscope::logs {
namespace {

constexpr std::size_t sampleSize = 2048;
constexpr std::int64_t sampleStep = 4000; ///< Milliseconds, like the next.
constexpr std::int64_t clockStep = 60'000;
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

Heading Heading::of(const LogRecord& record)
{
    Heading heading{record.line, record.time, record.clock, record.sequence, record.id};
    heading.textHash = hashOf(std::string_view(record.text).substr(findRecord(record.text)));
    const std::uint64_t walker = hashOf(record.walker);
    // Floats differ from machine to machine.
    const auto add = [&](const std::string& name, const std::string& text) {
        if (text.find('.') == std::string::npos)
            heading.valueHashes.emplace_back(walker + hashOf(name), hashOf(text));
    };
    for (const StateValue& value : record.state)
        add(value.literal.name, value.literal.text);
    // An event's number and kind are those of the server's event that it follows.
    for (const char* name : {"number", "jumpKind"}) {
        if (record.values.find(name))
            add(name, record.values.text(name));
    }
    return heading;
}

void ValueSample::add(std::uint64_t name, std::uint64_t value, std::int64_t time, bool lasting)
{
    const std::int64_t first = (time - (lasting ? 500 : 0)) / sampleStep;
    for (std::int64_t step = first; step <= (time + (lasting ? 3000 : 0)) / sampleStep; ++step) {
        const std::uint64_t key = mixed(name, step);
        if (m_values.size() < sampleSize || key <= m_values.rbegin()->first)
            m_values[key] |= std::uint64_t{1} << value % 64;
        if (m_values.size() > sampleSize)
            m_values.erase(std::prev(m_values.end()));
    }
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

void Stretch::add(const Heading& heading)
{
    ++records;
    lines = lines.united({heading.line, heading.line});
    times = times.united({heading.time, heading.time});
    if (heading.sequence)
        sequences = sequences.united({*heading.sequence, *heading.sequence});
    if (const auto id = static_cast<std::int64_t>(heading.id); id != 0)
        ids = ids.united({id, id});
    if (heading.clock && clocks.size() < mostClocks &&
        (clocks.empty() || heading.time >= clocks.back().first + clockStep))
        clocks.emplace_back(heading.time, *heading.clock);
    for (const auto& [name, value] : heading.valueHashes)
        values.add(name, value, heading.time, machine == serverName);
}

std::optional<ClockTime> Stretch::zeroClock(std::int64_t time) const
{
    if (clocks.empty())
        return std::nullopt;
    const auto after = std::ranges::upper_bound(clocks, time, {}, [](const auto& sample) { return sample.first; });
    const auto& [sampled, clock] = after == clocks.begin() ? *after : after[-1];
    return ((clock - sampled) % millisecondsInDay + millisecondsInDay) % millisecondsInDay;
}

} // namespace walkerscope::logs
