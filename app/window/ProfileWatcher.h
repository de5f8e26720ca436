#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/Worker.h"
#include "protocol/codec/toml/Profile.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace walkerscope::ui {

/// Lays a profile over the session's recording, and again whenever its file or its terrain is saved, or a live source
/// begins a new run. While the file has a mistake, the last sound one stays.
class ProfileWatcher : public QObject {
public:
    explicit ProfileWatcher(Session& session);

    /// An empty path gives the recording its own header back.
    void follow(const Path& path);
    const Path& path() const { return m_path; }
    Worker& worker() { return m_worker; }

private:
    /// Each file's time and size.
    using Stamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    std::vector<Path> files() const;
    Stamps stamps() const;
    void watchFiles();
    void read();
    void apply();

    Session& m_session;
    Path m_path;
    std::optional<Profile> m_profile;
    Stamps m_read; ///< When it was last read.
    bool m_hasComplained = false;
    QFileSystemWatcher m_watcher;
    QTimer m_delay; ///< An editor saves in several steps.
    Worker m_worker;
};

} // namespace walkerscope::ui
