#include "recordings/import/clocks/Clues.h"

#include <cmath>

namespace walkerscope::logs {
namespace {

// Times are in milliseconds.

/// Half the spread of the delays on an ordinary link, with interpolation.
constexpr double linkTolerance = 250;
/// Marks within so short a time may have come in one packet.
constexpr std::int64_t momentLength = 250;
/// An event's id is no coincidence, so two such clues settle a clock.
constexpr float weightOfCause = 1.5F;
/// Bounds the time for a fit. The rarest marks are kept.
constexpr std::size_t mostDelays = 16'384;
/// A crystal is off by under 0.01 %, but a clock that sums up frame times can be off by a few percent.
constexpr double fastestDrift = 0.03;
/// A delay that changes by less in a whole segment may be the link's doing.
constexpr double leastDrift = 150;

std::int64_t momentOf(const Mark& mark)
{
    return mark.time / momentLength;
}

double medianOf(std::vector<double> values)
{
    std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
    return values[values.size() / 2];
}

} // namespace

double quickDelayOf(const std::vector<double>& residuals)
{
    return residuals[residuals.size() / 4];
}

Clues::Clues(const MarkSample& client, const MarkSample& server)
{
    std::vector<std::pair<std::span<const Mark>, std::span<const Mark>>> shared;
    for (std::span<const Mark> rest = client.sorted(); !rest.empty();) {
        const std::span<const Mark> own = std::ranges::equal_range(rest, rest.front().key, {}, &Mark::key);
        const std::span<const Mark> theirs = std::ranges::equal_range(server.sorted(), own.front().key, {}, &Mark::key);
        if (!theirs.empty() && std::max(own.size(), theirs.size()) <= MarkSample::mostRepeats)
            shared.emplace_back(own, theirs);
        rest = rest.subspan(own.size());
    }
    std::ranges::stable_sort(shared, {}, [](const auto& pair) { return pair.first.size() * pair.second.size(); });
    std::vector<double> errors;
    for (std::size_t count = 0; const auto& [own, theirs] : shared) {
        if (count += own.size() * theirs.size(); count > mostDelays)
            break;
        for (const Mark& mark : own) {
            const bool isNamed = mark.sort == Mark::Sort::Cause || mark.sort == Mark::Sort::Effect;
            Clue& clue = m_clues.emplace_back(
                Clue{mark,
                     (isNamed ? weightOfCause : 1) / std::sqrt(static_cast<float>(std::max(own.size(), theirs.size()))),
                     {}});
            for (const Mark& other : theirs)
                clue.delays.push_back(mark.time - other.time);
            clue.samplingError = (mark.interval + theirs.back().interval) / 2.0;
            errors.push_back(clue.samplingError);
        }
    }
    m_tolerance = linkTolerance + (errors.empty() ? 0 : medianOf(errors));
    std::ranges::stable_sort(m_clues, {}, [](const Clue& clue) { return clue.mark.time; });
    for (const Clue& clue : m_clues) {
        const auto together = std::ranges::equal_range(m_clues, momentOf(clue.mark), {},
                                                       [](const Clue& at) { return momentOf(at.mark); });
        m_shares.push_back(clue.weight / static_cast<float>(together.size()));
    }
}

double Clues::samplingError() const
{
    return m_tolerance - linkTolerance;
}

Clues::Set Clues::where(const std::function<bool(std::size_t)>& holds) const
{
    Set set(m_clues.size());
    for (std::size_t index = 0; index < set.size(); ++index)
        set[index] = holds(index);
    return set;
}

bool Clues::isWithin(const Clue& clue, const DelayLine& line, double least, double most)
{
    const double expected = line.at(clue.mark.time);
    return std::ranges::any_of(clue.delays, [&](std::int64_t delay) {
        return static_cast<double>(delay) >= expected + least && static_cast<double>(delay) <= expected + most;
    });
}

Clues::Set Clues::within(const DelayLine& line, double least, double most) const
{
    return where([&](std::size_t index) { return isWithin(m_clues[index], line, least, most); });
}

Clues::Set Clues::mayBeExplainedBy(const DelayLine& line) const
{
    return where([&](std::size_t index) {
        const double reach = std::max(m_tolerance, linkTolerance + m_clues[index].samplingError);
        return isWithin(m_clues[index], line, -reach, reach);
    });
}

double Clues::scoreOf(const Set& set) const
{
    double score = 0;
    // A client's request travels the other way, so it is evidence of its own even within a moment.
    std::array<std::pair<std::int64_t, float>, 2> heaviest{};
    for (std::size_t index = 0; index < set.size(); ++index) {
        if (!set[index])
            continue;
        const Clue& clue = m_clues[index];
        auto& [moment, weight] = heaviest[clue.mark.sort == Mark::Sort::Cause ? 1 : 0];
        if (std::exchange(moment, momentOf(clue.mark)) != moment)
            weight = 0;
        score += std::max(0.0F, clue.weight - weight);
        weight = std::max(weight, clue.weight);
    }
    return score;
}

TimeRange Clues::timesOf(const Set& set) const
{
    TimeRange times;
    for (std::size_t index = 0; index < set.size(); ++index) {
        if (set[index])
            times = times.united({m_clues[index].mark.time, m_clues[index].mark.time});
    }
    return times;
}

std::optional<DelayLine> Clues::bestParallel(const DelayLine& line, const Set& among, const Filter& filter) const
{
    std::vector<std::pair<double, float>> votes;
    for (std::size_t index = 0; index < among.size(); ++index) {
        for (const std::int64_t delay : among[index] ? m_clues[index].delays : std::vector<std::int64_t>()) {
            if (const double above = static_cast<double>(delay) - line.at(m_clues[index].mark.time);
                !filter || filter(above))
                votes.emplace_back(above, m_shares[index]);
        }
    }
    std::ranges::sort(votes);
    std::optional<DelayLine> best;
    double most = 0;
    double sum = 0;
    for (std::size_t first = 0, last = 0; last < votes.size(); ++last) {
        for (sum += votes[last].second; votes[last].first - votes[first].first > 2 * m_tolerance; ++first)
            sum -= votes[first].second;
        if (sum > most) {
            most = sum;
            best = {line.start, line.delay + votes[(first + last) / 2].first, line.rate};
        }
    }
    return best;
}

std::vector<double> Clues::residualsOf(const DelayLine& line, const Set& among) const
{
    std::vector<double> residuals;
    for (std::size_t index = 0; index < among.size(); ++index) {
        for (const std::int64_t delay : m_clues[index].delays) {
            if (const double above = static_cast<double>(delay) - line.at(m_clues[index].mark.time);
                among[index] && std::abs(above) <= m_tolerance)
                residuals.push_back(above);
        }
    }
    std::ranges::sort(residuals);
    return residuals;
}

std::optional<DelayLine> Clues::bestSlopedLine() const
{
    // The rarest clue of each of some stretches. A line needs two that lie far apart.
    constexpr std::size_t stretches = 12;
    constexpr std::size_t mostChoices = 3;
    std::vector<std::pair<std::int64_t, std::int64_t>> points;
    for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
        const auto first = m_clues.begin() + static_cast<std::ptrdiff_t>(stretch * m_clues.size() / stretches);
        const auto end = m_clues.begin() + static_cast<std::ptrdiff_t>((stretch + 1) * m_clues.size() / stretches);
        const auto rarest = std::ranges::max_element(first, end, {}, &Clue::weight);
        for (std::size_t choice = 0; rarest != end && choice < std::min(rarest->delays.size(), mostChoices); ++choice)
            points.emplace_back(rarest->mark.time, rarest->delays[choice]);
    }
    const std::int64_t span = m_clues.back().mark.time - m_clues.front().mark.time;
    std::optional<DelayLine> best;
    double most = 0;
    for (const auto& [from, delay] : points) {
        for (const auto& [to, later] : points) {
            const auto gained = static_cast<double>(later - delay);
            if (to - from <= span / 3 || std::abs(gained) < m_tolerance ||
                std::abs(gained) > fastestDrift * static_cast<double>(to - from))
                continue;
            const DelayLine line{from, static_cast<double>(delay), gained / static_cast<double>(to - from)};
            if (const double score = scoreOf(explainedBy(line)); score > most) {
                most = score;
                best = line;
            }
        }
    }
    return best;
}

DelayLine Clues::withFittedRate(DelayLine line) const
{
    // The quick delays of a few stretches follow the clock, whatever the link does to the others.
    constexpr std::int64_t stretches = 8;
    constexpr std::size_t fewestStretches = 4;
    const TimeRange times = timesOf(explainedBy(line));
    std::vector<std::pair<double, double>> points;
    for (std::int64_t stretch = 0; stretch < stretches; ++stretch) {
        const TimeRange own{times.first + stretch * times.length() / stretches,
                            times.first + (stretch + 1) * times.length() / stretches - 1};
        const auto residuals =
            residualsOf(line, where([&](std::size_t index) { return own.contains(m_clues[index].mark.time); }));
        if (!residuals.empty())
            points.emplace_back((own.first + own.last) / 2 - line.start, quickDelayOf(residuals));
    }
    if (points.size() < fewestStretches)
        return line;
    std::vector<double> rates;
    for (std::size_t first = 0; first < points.size(); ++first) {
        for (std::size_t second = first + 1; second < points.size(); ++second)
            rates.push_back((points[second].second - points[first].second) /
                            (points[second].first - points[first].first));
    }
    const double rate = std::clamp(line.rate + medianOf(rates), -fastestDrift, fastestDrift);
    const std::int64_t middle = (times.first + times.last) / 2;
    const bool drifts = std::abs(rate) * static_cast<double>(times.length()) > leastDrift + samplingError();
    return {middle, line.at(middle), drifts ? rate : 0};
}

DelayLine Clues::bestLine() const
{
    /// A slope gives a line more freedom, so it must explain clearly more.
    constexpr double gainForSlope = 1.2;
    constexpr double fewestForSlope = 6;
    const Set every(m_clues.size(), true);
    DelayLine line = *bestParallel({m_clues.front().mark.time}, every);
    const double flat = scoreOf(explainedBy(line));
    const auto sloped = flat * gainForSlope < scoreOf(every) ? bestSlopedLine() : std::nullopt;
    if (sloped && scoreOf(explainedBy(*sloped)) > std::max(flat * gainForSlope, fewestForSlope))
        line = *sloped;
    // A better rate brings in more clues, which give a better rate.
    constexpr int rounds = 3;
    for (int round = 0; round < rounds; ++round) {
        const DelayLine fitted = withFittedRate(line);
        if (fitted.rate == line.rate)
            break;
        line = bestParallel(fitted, every, [this](double above) {
                   return std::abs(above) <= 2 * m_tolerance;
               }).value_or(line);
    }
    return line;
}

} // namespace walkerscope::logs
