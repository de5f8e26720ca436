#pragma once

#include "app/window/model/FileWatch.h"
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
    using Stamps = std::vector<FileStamp>;

    std::vector<Path> files() const;
    Stamps stamps() const;
    void watchFiles();
    void read();
    void apply();

    Session& m_session;
    Path m_path;
    std::optional<Profile> m_profile;
    /// As the profile first had them. A recording that was made with it stores these, and an edit takes them out again.
    Declarations m_firstDeclarations;
    Stamps m_read; ///< When it was last read.
    bool m_hasComplained = false;
    QFileSystemWatcher m_watcher;
    QTimer m_delay; ///< An editor saves in several steps.
    Worker m_worker;
};

} // namespace walkerscope::ui
