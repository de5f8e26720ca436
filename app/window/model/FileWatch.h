#pragma once

#include "recordings/store/Files.h"

#include <QObject>
#include <QTimer>

namespace walkerscope::ui {

/// The time and size of a file, which distinguish one version of it from the next.
struct FileStamp {
    std::filesystem::file_time_type written{};
    std::uintmax_t size = 0;

    static FileStamp of(const Path& file);
    bool operator==(const FileStamp&) const = default;
};

/// Signals, once, when the file that the window shows has been replaced, written to or deleted.
class FileWatch : public QObject {
    Q_OBJECT

public:
    FileWatch();

    /// Watches this file instead of the previous one. An empty path watches nothing.
    void watch(const Path& file, const FileStamp& stamp);
    /// While it is paused, it does not look at the file.
    void setPaused(bool isPaused);
    /// Returns whether it watches this version of this file.
    bool watches(const Path& file, const FileStamp& stamp) const;

signals:
    void changed(const walkerscope::Path& file, bool isDeleted);

private:
    void compare();

    Path m_file;
    FileStamp m_stamp;
    bool m_wasDeleted = false;
    bool m_hasChanged = false;
    bool m_isPaused = false;
    QTimer m_poll; ///< A network drive sends no notifications, so the file is polled.
};

} // namespace walkerscope::ui
