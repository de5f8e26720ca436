#include "recordings/import/clocks/Aligner.h"

#include "protocol/base/Text.h"
#include "protocol/model/Tolerances.h"
#include "recordings/capture/Feed.h"
#include "recordings/store/Parallel.h"

#include <fmt/format.h>

namespace walkerscope::logs {
namespace {

// Times are in milliseconds.

/// Two fits within this of each other are of the same clock, as when the server's log is split over files.
constexpr std::int64_t sameClockWithin = 1000;
/// A fit for another mission is as good as the best if it has this share of its score.
constexpr double closeScore = 0.8;
/// A clock stays as logged if that fits any mission with this share of the best score.
constexpr double scoreToStayAsLogged = 0.5;
/// Missions of one game have much in common, and values repeat. A shift needs this score if anything speaks against it.
constexpr double convincingScore = 8;
/// It needs this score if the time of day confirms another mission.
constexpr double scoreAgainstTimeOfDay = 20;
/// A client may log for this long before the server's first record, or after its last.
constexpr std::int64_t outsideServersLog = 60'000;
/// How far the time of day of one computer may be off from another's.
constexpr std::int64_t timeOfDayError = 1000;

bool isShifted(const ClockFit& fit)
{
    return fit.alignment.state == Alignment::State::Shifted;
}

bool isSameClock(const ClockFit& a, const ClockFit& b)
{
    return std::abs(a.alignment.apply(b.agreeing.first) - b.alignment.apply(b.agreeing.first)) <= sameClockWithin;
}

bool overlapsAny(const LogSegment& segment, const std::vector<const LogSegment*>& servers)
{
    return std::ranges::any_of(servers, [&](const LogSegment* server) {
        return segment.span().overlaps({server->times.first - restartFall, server->times.last + restartFall});
    });
}

/// Returns the alignment that the lines' time of day gives by itself; none if it confirms the clock or fits no mission.
std::optional<Alignment> alignmentByTimeOfDay(const LogSegment& client, const std::vector<const LogSegment*>& servers)
{
    constexpr std::int64_t zones = millisecondsInDay / 2 / timeZoneStep;
    // Another time zone is assumed only if the times cannot be right as they are.
    const std::int64_t furthestZone = overlapsAny(client, servers) ? 0 : zones;
    std::vector<std::pair<std::int64_t, Alignment>> fitting;
    for (const LogSegment* server : client.clocks.empty() ? std::vector<const LogSegment*>() : servers) {
        const auto lead = leadByTimeOfDay(client.clocks.front(), *server);
        if (!lead)
            continue;
        const bool isConfirmed = std::abs(std::remainder(*lead, timeZoneStep)) <= restartFall;
        if (isConfirmed && (std::abs(*lead) <= restartFall || overlapsAny(client, {server})))
            return std::nullopt;
        const std::int64_t span = client.clocks.back().first - client.clocks.front().first;
        const std::int64_t gained = *leadByTimeOfDay(client.clocks.back(), *server) - *lead;
        const bool drifts = span > 0 && std::abs(gained) < span / 100;
        const TimeRange room{server->times.first - outsideServersLog, server->times.last + outsideServersLog};
        for (std::int64_t zone = -furthestZone; zone <= furthestZone; ++zone) {
            const Alignment found{Alignment::State::Shifted,
                                  client.clocks.front().first,
                                  zone * timeZoneStep - *lead,
                                  drifts && zone == 0 ? -static_cast<double>(gained) / static_cast<double>(span) : 0,
                                  timeOfDayError,
                                  "the lines' time of day alone, which assumes that the computers' clocks agree",
                                  server};
            const TimeRange times{found.apply(client.times.first), found.apply(client.times.last)};
            if (room.contains(times.first) && room.contains(times.last) && times.overlaps(server->times))
                fitting.emplace_back(std::abs(zone), found);
        }
    }
    if (std::ranges::count(fitting, 0, &std::pair<std::int64_t, Alignment>::first) > 0)
        std::erase_if(fitting, [](const auto& entry) { return entry.first != 0; });
    return fitting.size() == 1 ? std::optional(fitting.front().second) : std::nullopt;
}

/// Returns the fits that hold, each for a stretch of its own; none if two missions fit one stretch equally well.
std::optional<std::vector<ClockFit>> chooseFits(std::vector<ClockFit> fits)
{
    const auto rank = [](const ClockFit& fit) {
        return fit.score / (isShifted(fit) ? 1 : scoreToStayAsLogged) /
               (fit.fitsTimeOfDay ? closeScore * closeScore : 1);
    };
    std::ranges::stable_sort(fits, std::greater(), rank);
    std::vector<ClockFit> chosen;
    for (const ClockFit& fit : fits) {
        const auto same = std::ranges::find_if(chosen, [&](const ClockFit& other) { return isSameClock(other, fit); });
        const auto rival =
            std::ranges::find_if(chosen, [&](const ClockFit& other) { return other.agreeing.overlaps(fit.agreeing); });
        if (same != chosen.end())
            same->agreeing = same->agreeing.united(fit.agreeing);
        else if (rival != chosen.end() && isShifted(*rival) && rank(fit) >= closeScore * rank(*rival))
            return std::nullopt;
        else if (rival == chosen.end())
            chosen.push_back(fit);
    }
    return chosen;
}

} // namespace

Aligner::Aligner(Survey& survey, const Header& header, Notify notify) : m_survey(survey), m_notify(std::move(notify))
{
    if (const TuningValue* lag = header.tuningValue(allowedLagKey); lag && lag->given)
        m_userLag = allowedLagOf(header) * 1000 / header.tickRate;
}

bool Aligner::isOurs(const LogSegment& segment) const
{
    return segment.machine != serverName && !m_survey.hasOffset(segment.machine);
}

void Aligner::alignAll(int threads)
{
    Servers servers;
    for (const LogSegment& segment : m_survey.segments()) {
        if (segment.machine == serverName)
            servers.push_back(&segment);
    }
    if (servers.empty())
        return;
    std::vector<LogSegment*> clients;
    for (LogSegment& segment : m_survey.segments()) {
        if (isOurs(segment))
            clients.push_back(&segment);
    }
    for (const LogSegment* server : servers)
        server->marks.sorted();
    std::vector<std::vector<ClockFit>> fits(clients.size());
    forEachInParallel(clients.size(), threads, [&](std::size_t index, const Progress&) {
        for (const LogSegment* server : servers)
            fits[index].push_back(fit(*clients[index], *server));
    });
    std::vector<LogSegment*> unproven;
    for (std::size_t index = 0; index < clients.size(); ++index) {
        if (!align(*clients[index], servers, std::move(fits[index])))
            unproven.push_back(clients[index]);
    }
    doubtOverlaps();
    doubtAmongOwnClocks(unproven, servers);
    doubtStrangers(servers);
    for (LogSegment& segment : m_survey.segments()) {
        // A Unix time beside a time from 0 would stretch the recording over decades.
        const bool isUnix = segment.times.first >= earliestUnixTime;
        if (segment.alignment.state == Alignment::State::Unsettled &&
            isUnix != (servers.back()->times.first >= earliestUnixTime))
            segment.alignment.offset = servers.back()->times.first - segment.times.first;
        report(segment);
    }
}

bool Aligner::align(LogSegment& segment, const Servers& servers, std::vector<ClockFit> fits)
{
    std::vector<ClockFit> settled;
    std::optional<ClockFit> doubt;
    bool isSupported = false;
    bool fitsAsLogged = false;
    for (std::size_t index = 0; index < servers.size(); ++index) {
        const LogSegment* server = servers[index];
        ClockFit& found = fits[index];
        if (found.alignment.state == Alignment::State::AsLogged && (found.score > 0 || found.fitsTimeOfDay))
            fitsAsLogged = fitsAsLogged || overlapsAny(segment, {server});
        if (found.isSettled())
            settled.push_back(std::move(found));
        else if (found.alignment.state == Alignment::State::Unsettled)
            doubt = std::move(found);
        else
            isSupported = isSupported || found.score > 0;
    }
    std::erase_if(settled,
                  [&](const ClockFit& fit) { return fitsAsLogged && isShifted(fit) && fit.score < convincingScore; });
    if (std::ranges::any_of(settled, &ClockFit::fitsTimeOfDay)) {
        std::erase_if(settled, [](const ClockFit& fit) {
            return isShifted(fit) && !fit.fitsTimeOfDay && fit.score < scoreAgainstTimeOfDay;
        });
    }
    const auto chosen = chooseFits(settled);
    if (!chosen) {
        segment.alignment = {.state = Alignment::State::Unsettled, .basis = "it fits several of the server's missions"};
    } else if (!chosen->empty()) {
        applyInTurn(segment, *chosen);
    } else if (doubt && !isSupported && !fitsAsLogged) {
        segment.alignment = doubt->alignment;
    } else if (!isSupported) {
        segment.alignment = alignmentByTimeOfDay(segment, servers).value_or(Alignment());
    }
    return segment.alignment.state != Alignment::State::AsLogged || !chosen->empty();
}

void Aligner::doubtOverlaps()
{
    for (LogSegment& weak : m_survey.segments()) {
        const auto contradicts = [&weak](const LogSegment& other) {
            const Alignment& own = weak.alignment;
            const Alignment& theirs = other.alignment;
            if (&other == &weak || other.machine != weak.machine || !other.span().overlaps(weak.span()))
                return false;
            if (own.server && theirs.state == Alignment::State::AsLogged)
                return true;
            return theirs.server && theirs.score > own.score && (!own.server || own.server == theirs.server);
        };
        if (weak.alignment.state != Alignment::State::Unsettled && weak.alignment.score < convincingScore &&
            std::ranges::any_of(m_survey.segments(), contradicts))
            weak.alignment = {.state = Alignment::State::Unsettled,
                              .basis = "its few shared changes would put it in the time of another of its launches"};
    }
}

void Aligner::doubtAmongOwnClocks(const std::vector<LogSegment*>& unproven, const Servers& servers)
{
    std::set<std::string> withOwnClock;
    std::ptrdiff_t majority = 0;
    for (const LogSegment& segment : m_survey.segments()) {
        if (!isOurs(segment) || std::ranges::count(unproven, &segment) > 0)
            continue;
        const bool isOwn = std::abs(segment.alignment.offset) > restartFall;
        majority += isOwn ? 1 : -1;
        if (isOwn)
            withOwnClock.insert(segment.machine);
    }
    for (LogSegment* segment : unproven) {
        if (majority > 0 || withOwnClock.contains(segment->machine))
            segment->alignment = alignmentByTimeOfDay(*segment, servers)
                                     .value_or(Alignment{.state = Alignment::State::Unsettled,
                                                         .basis = "the game's machines log their own clocks, and the "
                                                                  "logs share too few changes"});
    }
}

void Aligner::applyInTurn(LogSegment& segment, std::vector<ClockFit> fits)
{
    std::ranges::sort(fits, {}, [](const ClockFit& fit) { return fit.agreeing.first; });
    for (std::size_t next = 1; next < fits.size(); ++next) {
        // The client's time when the next mission began, as far as that lies between the two stretches.
        const Alignment& later = fits[next].alignment;
        const std::int64_t first = fits[next].agreeing.first;
        const std::int64_t began = later.server ? first - (later.apply(first) - later.server->times.first) : first;
        m_survey.splitOffStart(segment, std::max(fits[next - 1].agreeing.last + 1, std::min(began, first))).alignment =
            fits[next - 1].alignment;
    }
    segment.alignment = fits.back().alignment;
}

void Aligner::doubtStrangers(const Servers& servers)
{
    std::set<std::string> present;
    for (const LogSegment& segment : m_survey.segments()) {
        if (overlapsAny(segment, servers))
            present.insert(segment.machine);
    }
    for (LogSegment& segment : m_survey.segments()) {
        if (isOurs(segment) && !present.contains(segment.machine) &&
            segment.alignment.state == Alignment::State::AsLogged)
            segment.alignment = {.state = Alignment::State::Unsettled,
                                 .basis = "its times lie outside the server's, and the logs share too few changes"};
    }
}

void Aligner::report(const LogSegment& segment) const
{
    const Alignment& alignment = segment.alignment;
    const std::string clock = fmt::format("{}:{}: the clock of {}", m_survey.source(segment.source).name,
                                          segment.lines.first, segment.machine);
    if (alignment.state == Alignment::State::Unsettled) {
        m_notify({fmt::format("{} cannot be aligned with the server's, so it is compared with no other machine: {}. "
                              "If you know the offset, give --offset {}",
                              clock, alignment.basis, shellWord(segment.machine + "=MS"))});
    } else if (alignment.state == Alignment::State::Shifted) {
        const std::int64_t drift = alignment.partsPerMillion();
        const std::int64_t offset = alignment.apply(segment.times.first) - segment.times.first;
        m_notify({fmt::format("{}{}{}{}, to within about {} ms, from {}", clock, clockIsAligned,
                              shellWord(fmt::format("{}={}", segment.machine, offset)),
                              drift == 0 ? ""
                                         : fmt::format(" at its start and for running {} ppm {}", std::abs(drift),
                                                       drift > 0 ? "fast" : "slow"),
                              alignment.error, alignment.basis),
                  Notice::Cost::Nothing, Notice::Tone::Remark});
    }
}

} // namespace walkerscope::logs
