#include "recordings/import/clocks/ClockFit.h"

#include "protocol/model/Tolerances.h"
#include "recordings/import/clocks/Clues.h"

#include <fmt/format.h>

namespace walkerscope::logs {
namespace {

// Times are in milliseconds. A delay is a client's time for a mark, less the server's time for it.

/// A game that estimates the server's time is off by less than this, and the checks allow for it.
constexpr double earliestBelievable = -300;
/// No playable link takes longer than this for even its quickest changes.
constexpr double latestBelievable = 1000;
/// A link could take this long, if something else shows that the clock is right.
constexpr double latestPossible = defaultAllowedLag * 1000;
/// A reliable channel may fall behind by this much on a lossy link.
constexpr double slowestChannel = 10'000;
/// Two computers' clocks usually agree within this.
constexpr double computersAgreeWithin = 2000;
/// The link's own delay cannot be told from the clock's offset, unless causes cross it both ways. This is assumed.
constexpr double usualLatency = 50;
/// It may be this much more.
constexpr double latencyDoubt = 100;

/// Three changes that happen only once settle a clock, and so do two causes.
constexpr double enoughScore = 2.5;
/// Two such changes cast doubt on it.
constexpr double doubtingScore = 1.9;
/// A share of the clues that chance does not explain.
constexpr double fairShare = 0.15;
/// Another offset that explains this share of the same clues is a rival.
constexpr double rivalShare = 0.5;

using ClockState = Alignment::State;
using Set = Clues::Set;

class Fitter {
public:
    Fitter(const LogSegment& client, const LogSegment& server, std::optional<std::int64_t> userLag)
        : m_client(client), m_server(server), m_userLag(userLag), m_clues(client.marks, server.marks),
          m_every(m_clues.all().size(), true), m_inTime(m_clues.within({}, earliestBelievable - m_clues.samplingError(),
                                                                       latestBelievable + m_clues.samplingError()))
    {
        if (!client.clocks.empty())
            m_leadByClock = leadByTimeOfDay(client.clocks.front(), server);
    }

    ClockFit fit() const
    {
        constexpr double scoreOfProof = 20;
        ClockFit found = bestFit();
        const Alignment& moved = found.alignment;
        const double slack = m_clues.samplingError();
        const Set inTime = m_clues.within({moved.start, static_cast<double>(-moved.offset), -moved.drift},
                                          earliestBelievable - slack, latestBelievable + slack);
        found.alignment.score = found.score;
        found.alignment.isProven = found.isSettled() && found.score >= scoreOfProof && inTime == m_every;
        return found;
    }

private:
    ClockFit bestFit() const
    {
        if (m_clues.scoreOf(without(m_every, m_inTime)) == 0)
            return asLogged(m_inTime);
        DelayLine line = m_clues.bestLine();
        if (!isBelievable(line))
            line = quickestChannel(line);
        const Set agreeing = m_clues.explainedBy(line);
        if (isBelievable(line))
            return asLogged(agreeing);
        if (isBetterAsLogged(line, agreeing))
            return asLogged(m_inTime);
        const double score = m_clues.scoreOf(agreeing);
        const bool isWeak = score < enoughScore || mayBeWrongValue(agreeing);
        const bool isAmbiguous =
            (!isWeak && isScattered(line, agreeing)) || (score >= enoughScore && hasRival(line, agreeing));
        if (!isWeak && !isAmbiguous)
            return mayBeLag(line) ? unsettled(line, "its values are as late as a slow link could make them")
                                  : shifted(line);
        if (const auto byClock = nearTimeOfDay(line, score))
            return isBelievable(*byClock) ? asLogged(m_inTime) : shifted(*byClock);
        if (isAmbiguous)
            return unsettled(line, "the values that it shares with the server fit several offsets");
        // What is too early is left to the checks, which see it in more ways.
        if (score >= doubtingScore && line.delay > slowestChannel && m_clues.scoreOf(m_inTime) == 0)
            return unsettled(line, "its values are late, but too few or too regular to tell a clock from a fault");
        return asLogged(m_inTime);
    }

    Set without(const Set& set, const Set& left) const
    {
        return m_clues.where([&](std::size_t index) { return set[index] && !left[index]; });
    }

    /// Returns the score of the clues that the other line fails to explain, though it puts them within the server's
    /// log.
    double scoreAgainst(const DelayLine& other, const Set& explainedByOther, const Set& set) const
    {
        return m_clues.scoreOf(m_clues.where([&](std::size_t index) {
            const std::int64_t time = m_clues.all()[index].mark.time;
            return set[index] && !explainedByOther[index] &&
                   m_server.times.contains(time - std::llround(other.at(time)));
        }));
    }

    std::set<std::uint32_t> sourcesOf(const Set& set) const
    {
        std::set<std::uint32_t> sources;
        for (std::size_t index = 0; index < set.size(); ++index) {
            if (set[index])
                sources.insert(m_clues.all()[index].mark.source);
        }
        return sources;
    }

    bool fitsTimeOfDay(double delay) const
    {
        return m_leadByClock && std::abs(std::remainder(delay - static_cast<double>(*m_leadByClock), timeZoneStep)) <=
                                    computersAgreeWithin;
    }

    bool isBelievable(const DelayLine& line) const
    {
        // A Unix time comes from the same clock as the time of day, which then confirms nothing.
        const bool isConfirmed = m_client.times.first < earliestUnixTime && m_leadByClock &&
                                 std::abs(std::remainder(*m_leadByClock, timeZoneStep)) <= -earliestBelievable;
        const TimeRange times = m_clues.timesOf(m_clues.explainedBy(line));
        const auto [least, most] = std::minmax({line.at(times.first), line.at(times.last)});
        return least >= earliestBelievable - m_clues.samplingError() &&
               most <= (isConfirmed ? latestPossible : latestBelievable) + m_clues.samplingError();
    }

    /// Whether aligning would hide a lag that the user has asked to have reported.
    bool mayBeLag(const DelayLine& line) const
    {
        return m_userLag && line.rate == 0 && line.delay > static_cast<double>(*m_userLag) &&
               line.delay <= latestPossible;
    }

    /// Most clues may come over a slow channel. The clock goes with the quickest that has a fair share of them.
    DelayLine quickestChannel(DelayLine line) const
    {
        const double least = std::max(doubtingScore, fairShare * m_clues.scoreOf(m_clues.explainedBy(line)));
        const auto isEarlier = [this](double above) {
            return above < -2 * m_clues.tolerance() && above > -slowestChannel;
        };
        for (Set rest = m_every;;) {
            rest = without(rest, m_clues.mayBeExplainedBy(line));
            const auto earlier = m_clues.bestParallel(line, rest, isEarlier);
            if (!earlier)
                return line;
            const Set own = withoutCoincidences(without(rest, without(rest, m_clues.explainedBy(*earlier))), *earlier);
            if (m_clues.scoreOf(own) < least)
                return line;
            const bool isBroad = sourcesOf(own).size() > 1 || firstOf(own).sort == Mark::Sort::Crossing;
            if (!isBroad && !isBelievable(*earlier))
                return line;
            line = *earlier;
        }
    }

    /// Values that repeat fit any line now and then. A channel brings most changes of its values, while it is quick.

    Set withoutCoincidences(const Set& set, const DelayLine& line) const
    {
        const TimeRange times = m_clues.timesOf(set);
        const Set explained = m_clues.explainedBy(line);
        std::map<std::uint32_t, int> majorities;
        for (std::size_t index = 0; index < set.size(); ++index) {
            if (const Mark& mark = m_clues.all()[index].mark; times.contains(mark.time))
                majorities[mark.source] += explained[index] ? 1 : -1;
        }
        return m_clues.where(
            [&](std::size_t index) { return set[index] && majorities[m_clues.all()[index].mark.source] > 0; });
    }

    const Mark& firstOf(const Set& set) const
    {
        return m_clues.all().at(std::find(set.begin(), set.end(), true) - set.begin()).mark;
    }

    /// Whether the clues that are in time outweigh those that agree on the line.
    bool isBetterAsLogged(const DelayLine& line, const Set& agreeing) const
    {

        // Values that repeat in a cycle fit both, also behind a slow link.
        const Set possible = line.delay > 0 && line.delay <= latestPossible + m_clues.tolerance()
                                 ? m_inTime
                                 : m_clues.within({}, earliestBelievable, latestPossible);
        for (const Set& own : {m_inTime, possible}) {
            if (m_clues.scoreOf(own) >= doubtingScore && scoreAgainst({}, own, agreeing) < enoughScore)
                return true;
        }
        // Late, but by no steady amount: that is a bad link.
        const Set late = m_clues.within({}, earliestBelievable, slowestChannel);
        const Set steady = m_clues.within(line, -m_clues.tolerance(), latestBelievable);
        if (line.delay > 0 && line.delay < slowestChannel &&
            m_clues.scoreOf(steady) < rivalShare * m_clues.scoreOf(late) && m_clues.scoreOf(m_inTime) > 0)
            return true;
        // One value alone may simply be wrong, such as an ammunition count that is one too low from some time on.
        const std::set<std::uint32_t> sources = sourcesOf(agreeing);
        const TimeRange times = m_clues.timesOf(agreeing);
        const Set others = m_clues.where([&](std::size_t index) {
            const Mark& mark = m_clues.all()[index].mark;
            return m_inTime[index] && !agreeing[index] &&
                   (!sources.contains(mark.source) || !times.contains(mark.time));
        });
        return sources.size() == 1 && m_clues.scoreOf(others) >= 1;
    }

    /// Whether the clues are all of one steady count or straight path. A wrong value then looks like a wrong clock.
    bool mayBeWrongValue(const Set& set) const
    {
        if (sourcesOf(set).size() > 1 || firstOf(set).sort == Mark::Sort::Cause ||
            firstOf(set).sort == Mark::Sort::Effect)
            return false;
        std::set<int> headings;
        std::vector<std::int64_t> times;
        for (std::size_t index = 0; index < set.size(); ++index) {
            if (set[index]) {
                headings.insert(m_clues.all()[index].mark.heading);
                times.push_back(m_clues.all()[index].mark.time);
            }
        }
        if (firstOf(set).sort == Mark::Sort::Crossing)
            return std::ranges::none_of(headings, [&](int heading) { return headings.contains(heading ^ 1); });
        TimeRange steps;
        for (std::size_t index = 1; index < times.size(); ++index)
            steps = steps.united({times[index] - times[index - 1], times[index] - times[index - 1]});
        return static_cast<double>(steps.length()) <= m_clues.tolerance();
    }

    /// Whether most clues of the same time disagree with the line, even allowing for a slow channel.
    bool isScattered(const DelayLine& line, const Set& agreeing) const
    {
        const TimeRange times = m_clues.timesOf(agreeing);
        const Set meanwhile =
            m_clues.where([&](std::size_t index) { return times.contains(m_clues.all()[index].mark.time); });
        const Set lateOrInTime = m_clues.within(line, -latestBelievable, slowestChannel);
        const double all = m_clues.scoreOf(meanwhile);
        return m_clues.scoreOf(agreeing) < fairShare * all || m_clues.scoreOf(lateOrInTime) < rivalShare * all;
    }

    bool hasRival(const DelayLine& line, const Set& agreeing) const
    {
        const auto rival = m_clues.bestParallel(
            line, agreeing, [this](double above) { return std::abs(above) > 3 * m_clues.tolerance(); });
        if (!rival)
            return false;
        const Set its = m_clues.explainedBy(*rival);
        return m_clues.scoreOf(without(agreeing, without(agreeing, its))) >= rivalShare * m_clues.scoreOf(agreeing) &&
               scoreAgainst(*rival, its, agreeing) < doubtingScore + 2 * scoreAgainst(line, agreeing, its);
    }

    /// Returns a line that agrees with the time of day, and explains about as much as the best.
    std::optional<DelayLine> nearTimeOfDay(const DelayLine& best, double bestScore) const
    {
        const auto line = m_clues.bestParallel(
            best, m_every, [&](double above) { return fitsTimeOfDay(best.at(m_client.times.first) + above); });
        return line && m_clues.scoreOf(m_clues.explainedBy(*line)) >= rivalShare * bestScore ? line : std::nullopt;
    }

    ClockFit asLogged(const Set& agreeing) const
    {
        return {{}, m_clues.scoreOf(agreeing), m_clues.timesOf(agreeing), fitsTimeOfDay(0)};
    }

    /// Returns the sorted residuals of the clues that go one way, which may lie up to a round trip to that side of the
    /// line.
    std::vector<double> residualsOfOneWay(const DelayLine& line, const Set& among, int side) const
    {
        const auto own = m_clues.bestParallel(line, among, [&](double above) {
            return side * above >= -m_clues.tolerance() && side * above <= latestBelievable;
        });
        std::vector<double> residuals = own ? m_clues.residualsOf(*own, among) : std::vector<double>();
        for (double& residual : residuals)
            residual += own->delay - line.delay;
        return residuals;
    }

    /// Returns how far above the line the clocks' true difference lies, and how far that may be off.
    std::pair<double, double> withoutLatency(const DelayLine& line) const
    {
        const Set requests =
            m_clues.where([this](std::size_t index) { return m_clues.all()[index].mark.sort == Mark::Sort::Cause; });
        const std::vector<double> all = m_clues.residualsOf(line, m_every);
        const double spread = all[all.size() * 3 / 4] - quickDelayOf(all) + m_clues.samplingError() / 2;
        const std::vector<double> outward = residualsOfOneWay(line, requests, -1);
        if (outward.empty())
            return {quickDelayOf(all) - usualLatency, latencyDoubt + spread};
        // The quickest requests have the highest delays, as they reach the server after the client has made them.
        const double request = outward[outward.size() - 1 - outward.size() / 4];
        const std::vector<double> inward = residualsOfOneWay(line, without(m_every, requests), 1);
        if (inward.empty())
            return {request + usualLatency, latencyDoubt + spread};
        return {(quickDelayOf(inward) + request) / 2, std::abs(quickDelayOf(inward) - request) / 2 + spread};
    }

    ClockFit shifted(const DelayLine& line) const
    {
        const Set agreeing = m_clues.explainedBy(line);
        const auto [above, doubt] = withoutLatency(line);
        // On a slow link, requests are early by more than is believable, though the clock is right.
        if (line.rate == 0 && std::abs(line.delay + above) < usualLatency + latencyDoubt)
            return asLogged(agreeing);
        constexpr double errorStep = 10;
        const std::int64_t start = m_client.times.first;
        ClockFit fit{{.state = ClockState::Shifted,
                      .start = start,
                      .offset = -std::llround(line.at(start) + above),
                      .drift = -line.rate,
                      .error = std::llround((std::floor(doubt / errorStep) + 1) * errorStep),
                      .server = &m_server},
                     std::max(m_clues.scoreOf(agreeing), enoughScore),
                     m_clues.timesOf(agreeing),
                     fitsTimeOfDay(line.at(start))};
        const auto count = std::count(agreeing.begin(), agreeing.end(), true);
        fit.alignment.basis =
            fmt::format("{} {} that both logs have{}", count, count == 1 ? "change or cause" : "changes and causes",
                        fit.fitsTimeOfDay ? ", and the time of day" : "");
        return fit;
    }

    ClockFit unsettled(const DelayLine& line, const char* why) const
    {
        const Set agreeing = m_clues.explainedBy(line);
        return {
            {.state = ClockState::Unsettled,
             .basis = fmt::format("{}; the best guess is {} ms", why, -std::llround(line.at(m_client.times.first)))},
            m_clues.scoreOf(agreeing),
            m_clues.timesOf(agreeing)};
    }

    const LogSegment& m_client;
    const LogSegment& m_server;
    std::optional<std::int64_t> m_userLag;
    Clues m_clues;
    Set m_every;
    Set m_inTime; ///< The clues that fit the clock as it is logged.
    std::optional<std::int64_t> m_leadByClock;
};

} // namespace

bool ClockFit::isSettled() const
{
    return alignment.state != ClockState::Unsettled && score >= enoughScore;
}

ClockFit fitClock(const LogSegment& client, const LogSegment& server, std::optional<std::int64_t> userLag)
{
    return Fitter(client, server, userLag).fit();
}

std::optional<std::int64_t> leadByTimeOfDay(const std::pair<std::int64_t, ClockTime>& sample, const LogSegment& server)
{
    if (server.clocks.empty())
        return std::nullopt;
    const auto& [time, clock] = *std::ranges::min_element(
        server.clocks, {}, [&](const auto& own) { return std::abs(millisecondsBetween(own.second, sample.second)); });
    return sample.first - time - millisecondsBetween(clock, sample.second);
}

} // namespace walkerscope::logs
