#include "recordings/logs/LogImport.h"

#include "protocol/Text.h"
#include "recordings/logs/LogPaths.h"
#include "recordings/logs/Merger.h"
#include "recordings/logs/Profile.h"

#include <fmt/format.h>

namespace walkerscope {
namespace logs {
namespace {

constexpr Tick holdBack = 3 * logTickRate;
constexpr double surveyShare = 0.35;

/// Lists the first few notices, and counts the rest.
class Notices {
public:
    void add(Notice notice)
    {
        m_lost += notice.recordLost ? 1 : 0;
        if (!notice.text.empty() && ++m_count <= mostListed)
            m_lines.push_back(std::move(notice.text));
    }

    std::uint64_t lost() const { return m_lost; }

    std::vector<std::string> lines() const
    {
        std::vector<std::string> lines = m_lines;
        if (m_count > mostListed)
            lines.push_back(fmt::format("and {} more", m_count - mostListed));
        if (m_lost > 0)
            lines.push_back(
                fmt::format("{} {} left out; the rest is kept", m_lost, m_lost == 1 ? "record" : "records"));
        return lines;
    }

private:
    static constexpr std::uint64_t mostListed = 20;

    std::vector<std::string> m_lines;
    std::uint64_t m_count = 0;
    std::uint64_t m_lost = 0;
};

Path fileOf(const LogPlace& place)
{
    Path file = place.file();
    if (file.empty())
        throw Error(fmt::format("the folder {} has no console.log, and no logs_<date>_<time> folder with one",
                                place.path.string()));
    return file;
}

Tick firstTickOf(const Survey& survey, const Offsets& offsets)
{
    for (const auto& [machine, offset] : offsets) {
        if (!survey.machines.contains(machine))
            throw Error("--offset: " +
                        unknownName("machine", machine, {survey.machines.begin(), survey.machines.end()}));
    }
    Tick tick = maxTick;
    for (const auto& first : survey.firstRecords) {
        if (first)
            tick = std::min(tick, tickOf(offsets, first->machine, first->time));
    }
    return allTicks.clamp(tick);
}

} // namespace

std::vector<std::string> importSources(const std::vector<LogSource>& sources, Header header,
                                       const std::vector<std::string>& offsets, std::unique_ptr<Sink> sink,
                                       const Progress& progress)
{
    Notices notices;
    Redactor redactor;
    const Notify notify = [&notices](Notice notice) { notices.add(std::move(notice)); };
    const Offsets corrections = readOffsets(offsets);
    const Survey survey = surveyLogs(sources, redactor, notify, progress.part(0, surveyShare));
    header.firstTick = firstTickOf(survey, corrections);
    header.runId = fmt::format("{:016x}", survey.fingerprint);

    Writer writer(std::move(sink), header);
    Merger merger({corrections, survey, holdBack, notify, [&writer](LoggedFrame logged) {
                       writer.addGap(logged.frame.machine, logged.frame.role, {logged.gapBefore});
                       writer.add(std::move(logged.frame));
                   }});
    double bytes = 0;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (!survey.firstRecords[i])
            continue;
        merger.open(i, std::make_unique<LogFile>(sources[i], survey.firstRecords[i], redactor, notify));
        bytes += static_cast<double>(sources[i].storage->size());
    }
    const Progress merging = progress.part(surveyShare, 1);
    for (std::uint64_t count = 0; merger.step(LogEnd::Finished); ++count) {
        if (count % 1024 == 0)
            merging.report(std::min(static_cast<double>(merger.bytesRead()) / bytes, 1.0));
    }
    merger.flush();
    writer.countRejected(notices.lost());
    writer.finish();
    return notices.lines();
}

} // namespace logs

std::vector<Path> logFiles(const LogOptions& options)
{
    std::vector<Path> files;
    std::ranges::transform(logs::findPlaces(options.logs), std::back_inserter(files), logs::fileOf);
    return files;
}

std::vector<std::string> importLogs(const LogOptions& options, std::unique_ptr<Sink> sink, const Progress& progress)
{
    std::vector<std::string> notices;
    std::vector<logs::LogSource> sources;
    for (const logs::LogPlace& place : logs::findPlaces(options.logs)) {
        const Path file = logs::fileOf(place);
        sources.push_back(place.open(file));
        if (file != place.path && file != place.path / file.filename() && place.launches().size() > 1)
            notices.push_back(fmt::format("{} holds several launches; read the newest, {}", place.path.string(),
                                          sources.back().label));
    }
    std::ranges::move(
        importSources(sources, logs::readProfile(options.profile), options.offsets, std::move(sink), progress),
        std::back_inserter(notices));
    return notices;
}

} // namespace walkerscope
