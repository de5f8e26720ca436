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
            heading.valueHashes.push_back(mixed(walker + hashOf(name), hashOf(text)));
    };
    for (const StateValue& value : record.state)
        add(value.literal.name, value.literal.text);
    for (const auto& [name, value] : record.values)
        add(name, toText(value));
    return heading;
}

void ValueSample::add(std::uint64_t valueHash, std::int64_t time, bool lasting)
{
    const std::int64_t first = (time - (lasting ? 500 : 0)) / sampleStep;
    for (std::int64_t step = first; step <= (time + (lasting ? 3000 : 0)) / sampleStep; ++step)
        insert(mixed(valueHash, step));
}

void ValueSample::insert(std::uint64_t hash)
{
    if (hash < bound() && m_least.insert(hash).second && m_least.size() > sampleSize)
        m_least.erase(std::prev(m_least.end()));
}

std::uint64_t ValueSample::bound() const
{
    return m_least.size() < sampleSize ? UINT64_MAX : *m_least.rbegin();
}

double ValueSample::shareWithin(const ValueSample& other) const
{
    const auto end = m_least.upper_bound(other.bound());
    const auto shared = std::count_if(m_least.begin(), end, [&](auto hash) { return other.m_least.contains(hash); });
    return shared == 0 ? 0 : static_cast<double>(shared) / static_cast<double>(std::distance(m_least.begin(), end));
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
    for (const std::uint64_t hash : heading.valueHashes)
        values.add(hash, heading.time, machine == serverName);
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
