#include "recordings/logs/Survey.h"

#include "protocol/Text.h"
#include "recordings/format/Records.h"

#include <fmt/format.h>

namespace walkerscope::logs {
namespace {

/// One machine's part of one log.
struct Stint {
    const LogSource* source;
    TickRange times;
};

class Surveyor {
public:
    explicit Surveyor(Redactor& redactor) : m_redactor(redactor) {}

    /// Returns why the log has no records; empty if it has some.
    std::string read(const LogSource& source, const Progress& progress)
    {
        std::string firstFault;
        LogFile file(source, std::nullopt, m_redactor, [&firstFault](Notice notice) {
            if (firstFault.empty())
                firstFault = std::move(notice.text);
        });
        std::optional<Anchor>& first = m_survey.firstRecords.emplace_back();
        const auto size = static_cast<double>(source.storage->size());
        bool hasUnnamedIds = false;
        while (const auto record = file.next(LogEnd::Finished)) {
            if (!first)
                first = file.anchor();
            if (first->machine.empty())
                first->machine = record->machine;
            hasUnnamedIds = hasUnnamedIds || (record->machine.empty() && record->id != 0);
            learn(source, *record);
            if (record->line % 1024 == 0)
                progress.report(static_cast<double>(file.bytesRead()) / size);
        }
        if (first && first->machine.empty())
            throw Error(askForMachine(source));
        if (hasUnnamedIds)
            m_machinesWithIds.insert(first->machine);
        if (first)
            return {};
        return fmt::format("{} has no {}; docs/your-game.md shows how a game prints them", source.name,
                           firstFault.empty() ? "@WK1 records" : "readable @WK1 records (" + firstFault + ")");
    }

    Survey finish()
    {
        for (const auto& [machine, stints] : m_stints) {
            refuseOverlap(machine, stints);
            m_survey.machines.insert(machine);
            if (!m_machinesWithIds.contains(machine))
                m_survey.machinesWithoutIds.insert(machine);
        }
        return std::move(m_survey);
    }

private:
    void learn(const LogSource& source, const LogRecord& record)
    {
        m_survey.fingerprint += std::hash<std::string>()(record.text);
        for (const Literal& watch : record.watches)
            m_survey.watchTypes.learn(watch);
        if (record.machine.empty() || (m_stints.size() >= limits::machines && !m_stints.contains(record.machine)))
            return;
        if (record.id != 0)
            m_machinesWithIds.insert(record.machine);
        std::vector<Stint>& stints = m_stints[record.machine];
        if (stints.empty() || stints.back().source != &source)
            stints.push_back({&source});
        stints.back().times = stints.back().times.united({record.time, record.time});
    }

    static void refuseOverlap(const std::string& machine, std::vector<Stint> stints)
    {
        std::ranges::stable_sort(stints, {}, [](const Stint& stint) { return stint.times.first; });
        const auto clash = std::ranges::adjacent_find(
            stints, [](const Stint& a, const Stint& b) { return a.times.last > b.times.first; });
        if (clash != stints.end())
            throw Error(fmt::format("{} and {} are both machine {} at the same time; leave one out, or give it "
                                    "another name with MACHINE=PATH",
                                    clash[0].source->name, clash[1].source->name, inQuotes(machine)));
    }

    Redactor& m_redactor;
    Survey m_survey;
    std::map<std::string, std::vector<Stint>> m_stints;
    std::set<std::string> m_machinesWithIds;
};

} // namespace

Survey surveyLogs(const std::vector<LogSource>& sources, Redactor& redactor, const Notify& notify,
                  const Progress& progress)
{
    Surveyor surveyor(redactor);
    std::vector<std::string> empty;
    const double share = 1.0 / static_cast<double>(sources.size());
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (std::string why = surveyor.read(sources[i], progress.part(i * share, (i + 1) * share)); !why.empty())
            empty.push_back(std::move(why));
    }
    if (empty.size() == sources.size())
        throw Error(empty.empty() ? "no log was given" : empty[0]);
    for (std::string& why : empty)
        notify({std::move(why)});
    return surveyor.finish();
}

std::string askForMachine(const LogSource& source)
{
    return fmt::format("{0} does not say which machine wrote it (m=); name it, as in server={0} or c2={0}",
                       source.name);
}

} // namespace walkerscope::logs
