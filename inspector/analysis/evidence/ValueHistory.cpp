#include "inspector/analysis/evidence/ValueHistory.h"

#include "inspector/analysis/evidence/Replication.h"

namespace walkerscope::analysis {

ValueHistory::ValueHistory(const Evidence& evidence, const Series& series, TickRange range, double tolerance)
    : m_field(&evidence.recording().fields()[series.field]), m_tolerance(tolerance)
{
    const Samples samples = samplesOf(evidence, series, range);
    m_reachesStart = !samples.hasStart;
    for (const Samples::Sample& sample : samples.all) {
        Value value = *sample.value(*m_field);
        if (!m_runs.empty() && isSameValue(m_runs.back().value, value))
            m_runs.back().ticks.last = sample.tick();
        else
            m_runs.push_back({{sample.tick(), sample.tick()}, std::move(value)});
    }
}

bool ValueHistory::fits(std::size_t run, const Value& value) const
{
    const Run& own = m_runs[run];
    if (isSameNamedValue(own.value, value, *m_field))
        return true;
    const auto number = asNumber(value);
    const auto to = asNumber(own.value);
    if (!number || !to)
        return false;
    // A value that rests on both sides of a change has leapt, and was never in between.
    const bool glides =
        run > 0 && own.ticks.first > m_runs[run - 1].ticks.last + 1 &&
        ((own.ticks.length() == 1 && run + 1 < m_runs.size()) || (m_runs[run - 1].ticks.length() == 1 && run > 1));
    const double from = glides ? asNumber(m_runs[run - 1].value).value_or(*to) : *to;
    const bool isBetween = std::min(from, *to) < *number && *number < std::max(from, *to);
    // A log has six digits.
    const double rounding = typeOf(own.value) == FieldType::Integer ? 0 : 1e-5 * std::abs(*to);
    return isBetween || std::abs(*number - *to) <= m_tolerance + rounding;
}

std::optional<std::size_t> ValueHistory::lastFit(const Value& value, std::size_t end) const
{
    while (end > 0) {
        if (fits(--end, value))
            return end;
    }
    return std::nullopt;
}

std::optional<std::size_t> ValueHistory::lastFitBy(const Value& value, Tick tick) const
{
    const auto after = std::ranges::upper_bound(m_runs, tick, {}, [](const Run& run) { return run.ticks.first; });
    return lastFit(value, after - m_runs.begin());
}

std::optional<Tick> ValueHistory::leftAt(const Value& value, Tick tick) const
{
    const auto run = lastFitBy(value, tick);
    if (run && *run + 1 < m_runs.size())
        return m_runs[*run + 1].ticks.first;
    // It may have passed the value on its way to the last one.
    const bool hasPassed = run && *run > 0 && !isSameValue(m_runs[*run].value, value);
    return hasPassed ? std::optional(m_runs[*run].ticks.first) : std::nullopt;
}

void searchBack(const Evidence& evidence, const Series& series, TickRange range, double tolerance,
                const std::function<bool(const ValueHistory&)>& isEnough)
{
    constexpr Tick growth = 4;
    for (Tick reach = std::max<Tick>(evidence.ticksOf(1), 1);; reach *= growth) {
        const Tick first = std::max(range.first, range.last - reach);
        const ValueHistory history(evidence, series, {first, range.last}, tolerance);
        if (isEnough(history) || first == range.first || (history.reachesStart() && !history.runs().empty()))
            return;
    }
}

Tick heldSince(const Evidence& evidence, const Series& series, TickRange range)
{
    Tick since = range.last;
    searchBack(evidence, series, range, 0, [&](const ValueHistory& history) {
        const auto& runs = history.runs();
        const auto after = std::ranges::upper_bound(runs, range.last, {},
                                                    [](const ValueHistory::Run& run) { return run.ticks.first; });
        if (after != runs.begin())
            since = after[-1].ticks.first;
        return after - runs.begin() > 1;
    });
    return std::max(since, range.first);
}

std::optional<Tick> leftAt(const Evidence& evidence, const Series& series, TickRange range, const Value& value,
                           double tolerance)
{
    std::optional<Tick> left;
    searchBack(evidence, series, range, tolerance, [&](const ValueHistory& history) {
        left = history.leftAt(value, range.last);
        return history.lastFitBy(value, range.last).has_value();
    });
    return left;
}

} // namespace walkerscope::analysis
