#include "recordings/import/Missions.h"

#include "protocol/model/Text.h"

#include <fmt/format.h>

#include <utility>

namespace walkerscope::logs {
namespace {

using namespace std::chrono_literals;

/// A client may log a new mission before the server's log shows it.
constexpr auto patience = 3s;

Error sameTimeError(const Survey& survey, const Stretch& a, const Stretch& b)
{
    return Error(fmt::format("{} and {} are both machine {} at the same time; leave one out, or give it another name "
                             "with MACHINE=PATH",
                             survey.source(a.source).name, survey.source(b.source).name, inQuotes(a.machine)));
}

/// The folder of a launch is named by its date and time; empty for a log that lies in none.
std::string_view launchOf(const LogSource& source)
{
    const std::size_t slash = source.label.find('/');
    return std::string_view(source.label).substr(0, slash == std::string::npos ? 0 : slash);
}

/// From the first record of one to that of the other; none unless both have clocks.
std::optional<std::int64_t> clockDistance(const Stretch& from, const Stretch& to)
{
    if (from.clocks.empty() || to.clocks.empty())
        return std::nullopt;
    return millisecondsBetween(from.clocks.front().second, to.clocks.front().second);
}

/// For the first stretch of a log, after the last of another.
bool continues(const Stretch& earlier, const Stretch& later)
{
    const auto countsOn = [](TickRange a, TickRange b) { return a.empty() || b.empty() || b.first > a.last; };
    return mayFollow(earlier, later) && countsOn(earlier.sequences, later.sequences) &&
           countsOn(earlier.ids, later.ids);
}

} // namespace

void Missions::takeNewStretches()
{
    for (std::size_t i = m_places.size(); i < m_survey.stretches().size(); ++i) {
        const Stretch& stretch = m_survey.stretches()[i];
        std::vector<const Stretch*>& series = m_series[{m_survey.seriesOf(stretch.source), stretch.machine}];
        m_places[&stretch].previous = series.empty() ? nullptr : series.back();
        if (!series.empty())
            m_places.at(series.back()).next = &stretch;
        series.push_back(&stretch);
    }
}

void Missions::placeAll()
{
    takeNewStretches();
    placeLeaders();
    std::set<std::string> others;
    for (const auto& [key, stretches] : m_series) {
        if (key.second != m_leader)
            others.insert(key.second);
    }
    for (const std::string& machine : others)
        placeClient(machine);
    resolveOverlaps();
}

Missions::Logs Missions::logsOf(const std::string& machine) const
{
    Logs logs;
    for (const auto& [key, stretches] : m_series) {
        if (key.second == machine)
            logs.all.push_back(stretches);
    }
    const auto launch = [this](const Stretches& log) { return launchOf(m_survey.source(log.front()->source)); };
    const Stretch& any = *logs.all.front().front();
    logs.areLaunches = std::ranges::none_of(logs.all, &std::string_view::empty, launch);
    logs.haveClocks = std::ranges::none_of(logs.all, [](const Stretches& log) { return log.front()->clocks.empty(); });
    std::ranges::stable_sort(logs.all, {}, [&](const Stretches& log) {
        return std::tuple(logs.areLaunches ? launch(log) : "", logs.haveClocks ? *clockDistance(any, *log.front()) : 0,
                          log.front()->times.first);
    });
    return logs;
}

void Missions::placeClient(const std::string& machine)
{
    Logs logs = logsOf(machine);
    // Where their order is known, they are paired as one log. Two that were written at once are two machines.
    const auto overlap = [](const Stretches& a, const Stretches& b) {
        return clockDistance(*a.back(), *b.front()) < a.back()->times.length() - restartFall;
    };
    if (logs.haveClocks && count() > 1 && std::ranges::adjacent_find(logs.all, overlap) == logs.all.end()) {
        for (std::size_t i = 1; i < logs.all.size(); ++i)
            std::ranges::copy(logs.all[i], std::back_inserter(logs.all.front()));
        logs.all.resize(1);
    }
    for (const Stretches& stretches : logs.all) {
        const std::vector<Pairing> pairings = pairWithMissions(stretches, m_missions);
        for (std::size_t i = 0; i < stretches.size(); ++i) {
            m_places.at(stretches[i]).pairing = pairings[i];
            m_places.at(stretches[i]).recordsWhenFound = stretches[i]->records;
        }
    }
}

void Missions::placeLeaders()
{
    std::map<std::string, std::size_t> starts;
    for (const Stretch& stretch : m_survey.stretches())
        starts[stretch.machine] += stretch.machine == serverName ? m_survey.stretches().size() + 1 : 1;
    if (starts.empty())
        return;
    m_leader = std::ranges::max_element(starts, {}, [](const auto& entry) { return entry.second; })->first;

    const auto [logs, areLaunches, haveClocks] = logsOf(m_leader);
    for (std::size_t i = 0; i < logs.size(); ++i) {
        const Stretch& first = *logs[i].front();
        const Stretch* before = i == 0 ? nullptr : logs[i - 1].back();
        const bool relaunched = before && areLaunches &&
                                launchOf(m_survey.source(first.source)) != launchOf(m_survey.source(before->source));
        if (before && !relaunched && before->times.overlaps({first.times.first + 1, first.times.last})) {
            const auto apart = clockDistance(*before, first);
            if (!apart || *apart < before->times.length())
                throw sameTimeError(m_survey, *before, first);
        }
        for (const Stretch* stretch : logs[i])
            lead(*stretch, stretch != &first || !before || relaunched || !continues(*before, first));
    }
}

void Missions::lead(const Stretch& stretch, bool beginsMission)
{
    if (beginsMission)
        m_missions.emplace_back();
    m_missions.back().stretches.push_back(&stretch);
    m_places.at(&stretch).pairing = {m_missions.size() - 1};
    m_places.at(&stretch).leads = true;
}

/// With several missions, one of the two is of another: the one with far less to speak for it, or else it is not known
/// which.
void Missions::resolveOverlaps()
{
    std::map<std::pair<std::size_t, std::string>, std::vector<const Stretch*>> together;
    for (const Stretch& stretch : m_survey.stretches()) {
        if (const auto mission = m_places.at(&stretch).pairing.mission)
            together[{*mission, stretch.machine}].push_back(&stretch);
    }
    for (auto& [key, stretches] : together) {
        std::ranges::stable_sort(stretches, {}, [](const Stretch* at) { return at->times.first; });
        for (std::size_t i = 1; i < stretches.size(); ++i) {
            const Stretch& a = *stretches[i - 1];
            const Stretch& b = *stretches[i];
            if (m_survey.seriesOf(a.source) == m_survey.seriesOf(b.source) || a.times.last <= b.times.first)
                continue;
            if (count() == 1 || key.second == m_leader)
                throw sameTimeError(m_survey, a, b);
            const double weightOfA = m_places.at(&a).pairing.weight;
            const double weightOfB = m_places.at(&b).pairing.weight;
            const std::array loses{weightOfA <= 2 * weightOfB, weightOfB <= 2 * weightOfA};
            for (const std::size_t which : {0, 1}) {
                if (loses[which])
                    m_places.at(stretches[i - 1 + which]).pairing.mission.reset();
            }
        }
    }
}

void Missions::placeNew()
{
    takeNewStretches();
    // The server first, since a client that has started again may be waiting for it.
    for (const bool servers : {true, false}) {
        for (const Stretch& stretch : m_survey.stretches()) {
            const Place& place = m_places.at(&stretch);
            const bool grows = stretch.records > place.recordsWhenFound;
            if ((stretch.machine == serverName) == servers && !place.pairing.mission && grows)
                placeAsNew(stretch);
        }
    }
}

void Missions::placeAsNew(const Stretch& stretch)
{
    Place& place = m_places.at(&stretch);
    if (m_missions.empty() || (stretch.machine == serverName && m_leader == serverName)) {
        m_leader = stretch.machine;
        lead(stretch, true);
        return;
    }
    const std::size_t newest = m_missions.size() - 1;
    const TimeRange times = m_missions[newest].times();
    if (stretch.machine == serverName) {
        // Its log has come a little after a client's, and takes over.
        const bool joins = stretch.times.last >= times.last - 2 * restartFall;
        if (joins) {
            for (const Stretch* former : std::exchange(m_missions[newest].stretches, {}))
                m_places.at(former).leads = false;
        }
        m_leader = serverName;
        lead(stretch, !joins);
        return;
    }
    const bool wasInNewest = place.previous && missionOf(*place.previous, place.previous->times.last) == newest;
    if (wasInNewest && m_leader != serverName) {
        lead(stretch, true);
        return;
    }
    const bool isBehind = stretch.times.last < times.last - restartFall;
    const bool waits = (wasInNewest && !mayFollow(*place.previous, stretch)) ||
                       (isBehind && (place.next || Clock::now() - place.found < patience));
    if (!waits)
        place.pairing = {newest};
}

/// A client may stay through a restart after which the time goes on rising.
bool Missions::runsOnInto(const Stretch& stretch, std::size_t from, std::size_t to) const
{
    const Place& place = m_places.at(&stretch);
    const Stretch* neighbour = to > from ? place.next : place.previous;
    const auto taken = neighbour ? m_places.at(neighbour).pairing.mission : std::nullopt;
    if (taken && (to > from ? *taken <= to : *taken >= to))
        return false;
    const TimeRange earlier = m_missions[std::min(from, to)].times();
    const TimeRange later = m_missions[std::max(from, to)].times();
    const auto leadHere = clockLead(stretch, m_missions[from], to > from ? earlier.last : later.first);
    const auto leadThere = clockLead(stretch, m_missions[to], to > from ? later.first + 60'000 : earlier.last);
    return later.first >= earlier.last && (!leadHere || !leadThere || isSameLead(*leadHere, *leadThere));
}

std::optional<std::size_t> Missions::missionOf(const Stretch& stretch, std::int64_t time) const
{
    const auto place = m_places.find(&stretch);
    if (place == m_places.end() || !place->second.pairing.mission)
        return std::nullopt;
    std::size_t mission = *place->second.pairing.mission;
    if (place->second.leads && stretch.machine == serverName)
        return mission;
    while (mission + 1 < count() && time >= m_missions[mission + 1].times().first &&
           runsOnInto(stretch, mission, mission + 1))
        ++mission;
    while (mission > 0 && time < m_missions[mission].times().first &&
           stretch.times.first < m_missions[mission - 1].times().last - restartFall &&
           runsOnInto(stretch, mission, mission - 1))
        --mission;
    return mission;
}

std::vector<std::size_t> Missions::candidatesFor(const Stretch& stretch) const
{
    return m_places.at(&stretch).pairing.equallyLikely;
}

TimeRange Missions::timesOf(std::size_t mission) const
{
    TimeRange all;
    for (const auto& [stretch, place] : m_places) {
        const auto first = missionOf(*stretch, stretch->times.first);
        const auto last = missionOf(*stretch, stretch->times.last);
        if (first == mission)
            all = all.united({stretch->times.first, stretch->times.first});
        if (last == mission)
            all = all.united({stretch->times.last, stretch->times.last});
    }
    return all;
}

bool Missions::isRunning(const std::string& machine, std::size_t mission, std::int64_t time, std::int64_t grace) const
{
    return std::ranges::any_of(m_survey.stretches(), [&](const Stretch& stretch) {
        return stretch.machine == machine && stretch.times.first <= time && time <= stretch.times.last + grace &&
               missionOf(stretch, time) == mission;
    });
}

} // namespace walkerscope::logs
