#include "app/window/model/RecentRuns.h"

#include "app/window/model/RunModel.h"
#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/DiskCache.h"

#include <QFileInfo>

namespace walkerscope::ui {

namespace {

QString lengthText(const Recording& recording)
{
    const Tick seconds = recording.ticks().length() / recording.header().tickRate;
    return seconds < 60 ? qformat("{} s", seconds) : qformat("{} min {} s", seconds / 60, seconds % 60);
}

QString machinesText(const Recording& recording)
{
    const auto clients = std::ranges::count(recording.machines(), Role::Client, &MachineInfo::role);
    if (!recording.server())
        return qs(analysis::counted(clients, "client"));
    return clients == 0 ? "server" : qs("server and " + analysis::counted(clients, "client"));
}

} // namespace

void rememberRun(const RunModel& model)
{
    const Session& session = model.session;
    const Path file = model.sources.origin().empty() ? session.source().file : model.sources.origin();
    if (file.empty() || session.machine() < 0)
        return;
    QStringList parts{lengthText(session.recording()), machinesText(session.recording())};
    if (session.source().bundle)
        parts.prepend("Bug report");
    if (!session.view().bookmarks.empty())
        parts.append(qs(analysis::counted(std::ssize(session.view().bookmarks), "bookmark")));
    std::error_code ignored;
    model.preferences.keepSummary(
        {qs(absolute(file, ignored).lexically_normal().string()), session.source().name, parts.join(" · "),
         session.isJudged() ? static_cast<int>(session.verdict().findings.size()) : -1, QDateTime::currentDateTime()});
}

std::vector<Preferences::RunSummary> recentRuns(const Preferences& preferences, const Path& cache)
{
    std::vector<Preferences::RunSummary> runs;
    const auto isListed = [&runs](const auto member, const QString& text) {
        return std::ranges::count(runs, text, member) > 0;
    };
    for (Preferences::RunSummary run : preferences.summaries()) {
        const QFileInfo file(run.file);
        // A cached run is finished after its tab closes, and is never replaced.
        const bool isCached = Path(run.file.toStdString()).parent_path() == cache;
        if (!file.exists() || (isCached && isListed(&Preferences::RunSummary::name, run.name)))
            continue;
        if (!isCached && file.lastModified() > run.time)
            run = {.file = run.file, .name = run.name, .time = run.time};
        runs.push_back(run);
    }
    for (const QString& file : preferences.recent()) {
        if (QFileInfo::exists(file) && !isListed(&Preferences::RunSummary::file, file))
            runs.push_back({file, QFileInfo(file).fileName()});
    }
    return runs;
}

std::optional<Path> findAbandonedRun(const Path& cache, const QStringList& offered)
{
    std::vector<Path> paths = cachedRecordings(cache);
    paths.resize(std::min<std::size_t>(paths.size(), Preferences::mostRecent));
    const auto found = std::ranges::find_if(paths, [&offered](const Path& path) {
        return !offered.contains(qs(path.lexically_normal().string())) && wasAbandoned(path);
    });
    return found == paths.end() ? std::nullopt : std::optional(*found);
}

} // namespace walkerscope::ui
