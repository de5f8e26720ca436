#include "app/window/model/FileWatch.h"

namespace walkerscope::ui {

FileStamp FileStamp::of(const Path& file)
{
    std::error_code ignored;
    return {last_write_time(file, ignored), file_size(file, ignored)};
}

FileWatch::FileWatch()
{
    m_poll.setInterval(500);
    connect(&m_poll, &QTimer::timeout, this, &FileWatch::compare);
}

void FileWatch::watch(const Path& file, const FileStamp& stamp)
{
    m_file = file;
    m_stamp = stamp;
    m_wasDeleted = false;
    m_hasChanged = false;
    setPaused(m_isPaused);
}

void FileWatch::setPaused(bool isPaused)
{
    m_isPaused = isPaused;
    if (isPaused || m_hasChanged || m_file.empty())
        m_poll.stop();
    else
        m_poll.start();
}

bool FileWatch::watches(const Path& file, const FileStamp& stamp) const
{
    std::error_code ignored;
    return stamp == m_stamp && equivalent(file, m_file, ignored);
}

void FileWatch::compare()
{
    if (FileStamp::of(m_file) == m_stamp)
        return;
    std::error_code ignored;
    const bool isDeleted = !exists(m_file, ignored);
    // A file that is deleted may be written again.
    m_hasChanged = !isDeleted;
    setPaused(m_isPaused);
    if (!isDeleted || !std::exchange(m_wasDeleted, true))
        emit changed(m_file, isDeleted);
}

} // namespace walkerscope::ui
