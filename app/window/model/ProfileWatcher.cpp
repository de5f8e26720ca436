#include "app/window/model/ProfileWatcher.h"

#include "app/runs/Profiles.h"
#include "inspector/model/scene/ModelLibrary.h"

#include <fmt/ranges.h>

namespace walkerscope::ui {

ProfileWatcher::ProfileWatcher(Session& session) : m_session(session)
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(120);
    const auto delay = [this] {
        if (!m_delay.isActive())
            m_delay.start();
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, delay);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, delay);
    connect(&m_delay, &QTimer::timeout, this, [this] {
        watchFiles();
        if (stamps() != m_read)
            read();
    });
    connect(&m_worker, &Worker::failed, this, [this](const QString& message) {
        m_hasReportedError = true;
        m_session.notices().complain(message);
    });
    // Deferred, since other listeners are still being notified of the new recording.
    session.onChange(Session::NewRecording, this, [this] {
        if (m_profile)
            QTimer::singleShot(0, this, &ProfileWatcher::apply);
    });
}

void ProfileWatcher::follow(const Path& path)
{
    m_worker.cancel();
    m_path = path;
    const bool hadOne = std::exchange(m_profile, {}).has_value();
    m_session.models().useProfile({});
    watchFiles();
    if (!path.empty())
        read();
    else if (hadOne)
        m_session.changeHeader([](Recording& recording) { applyProfile({}, recording); });
}

std::vector<Path> ProfileWatcher::files() const
{
    std::vector<Path> all{m_path, m_profile ? m_profile->terrainFile : Path()};
    if (m_profile)
        std::ranges::transform(m_profile->models, std::back_inserter(all), &ModelReference::file);
    std::erase(all, Path());
    return all;
}

ProfileWatcher::Stamps ProfileWatcher::stamps() const
{
    Stamps all;
    std::ranges::transform(files(), std::back_inserter(all), FileStamp::of);
    return all;
}

/// Watches the files and their folders, since many editors save by replacing the file.
void ProfileWatcher::watchFiles()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    for (const Path& file : files())
        m_watcher.addPaths({qs(absolute(file).string()), qs(absolute(file).parent_path().string())});
}

void ProfileWatcher::read()
{
    m_read = stamps();
    m_worker.start("Reading the profile", [this, path = m_path](const Progress&) {
        return [this, profile = std::make_shared<Profile>(readCheckedProfile(path.string()))] {
            const std::vector<Path> filesBefore = files();
            if (!m_profile)
                m_firstDeclarations = profile->given.declarations;
            m_profile = std::move(*profile);
            if (filesBefore != files()) {
                const auto own = m_read.front();
                m_read = stamps();
                m_read.front() = own;
                watchFiles();
            }
            apply();
            m_session.models().useProfile(m_profile->models);
            const bool hadReportedError = std::exchange(m_hasReportedError, !m_profile->notices.empty());
            if (m_hasReportedError)
                m_session.notices().complain(qformat("{}", fmt::join(m_profile->notices, "\n")));
            else if (hadReportedError)
                m_session.notices().inform("The profile is valid again.");
        };
    });
}

void ProfileWatcher::apply()
{
    if (!m_profile)
        return;
    Header wanted = m_session.recording().storedHeader();
    if (m_profile->given.declarations != m_firstDeclarations)
        wanted.declarations.remove(m_firstDeclarations);
    m_profile->applyTo(wanted);
    if (wanted != m_session.header())
        m_session.changeHeader([&wanted](Recording& recording) { recording.setHeader(std::move(wanted)); });
}

} // namespace walkerscope::ui
