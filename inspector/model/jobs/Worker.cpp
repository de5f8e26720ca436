#include "inspector/model/jobs/Worker.h"

#include <QThreadPool>

#include <utility>

namespace walkerscope::ui {

namespace {

QThreadPool& workerPool()
{
    // A job must never wait behind a hunt, so the limit is far above the number of workers that are busy at once.
    constexpr int mostThreads = 256;
    static QThreadPool pool;
    pool.setMaxThreadCount(mostThreads);
    return pool;
}

} // namespace

Worker::Worker(Activity& activity) : m_activity(activity)
{
    activity.m_workers.push_back(this);
    connect(this, &Worker::changed, &activity, &Activity::changed);
}

Worker::~Worker()
{
    std::erase(m_activity.m_workers, this);
    std::unique_lock lock(m_mutex);
    m_next = nullptr;
    ++m_latest;
    m_threadReleased.wait(lock, [this] { return !m_hasThread; });
}

void Worker::start(const QString& label, Job job)
{
    m_busy = job != nullptr;
    {
        const std::lock_guard lock(m_mutex);
        m_next = std::move(job);
        ++m_latest;
        if (m_next && !std::exchange(m_hasThread, true))
            workerPool().start([this] { runJobs(); });
    }
    m_label = label;
    m_share = 0;
    emit changed();
}

void Worker::cancel()
{
    if (m_busy)
        start({}, nullptr);
}

void Worker::runJobs()
{
    std::unique_lock lock(m_mutex);
    while (Job job = std::exchange(m_next, nullptr)) {
        const std::uint64_t id = m_latest;
        lock.unlock();
        run(id, std::exchange(job, nullptr));
        lock.lock();
    }
    m_hasThread = false;
    m_threadReleased.notify_all();
}

void Worker::run(std::uint64_t id, const Job& job)
{
    std::function<void()> result;
    try {
        result = job(Progress([this, id](double share) {
            if (id != m_latest)
                throw Cancelled();
            m_share = share;
        }));
    } catch (const std::exception& error) {
        result = [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
    }
    QMetaObject::invokeMethod(this, [this, id, result] { deliver(id, result); }, Qt::QueuedConnection);
}

void Worker::deliver(std::uint64_t id, const std::function<void()>& result)
{
    if (id != m_latest)
        return;
    m_busy = false;
    try {
        if (result)
            result();
    } catch (const std::exception& error) {
        emit failed(QString::fromUtf8(error.what()));
    }
    emit changed();
}

} // namespace walkerscope::ui
