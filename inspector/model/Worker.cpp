#include "inspector/model/Worker.h"

#include <utility>

namespace walkerscope::ui {

Worker::Worker() : m_thread([this] { run(); }) {}

Worker::~Worker()
{
    {
        const std::lock_guard lock(m_mutex);
        m_stopping = true;
        ++m_latest;
    }
    m_wake.notify_one();
    m_thread.join();
}

void Worker::start(const QString& label, Job job)
{
    m_busy = job != nullptr;
    {
        const std::lock_guard lock(m_mutex);
        m_next = std::move(job);
        ++m_latest;
    }
    m_wake.notify_one();
    m_label = label;
    m_share = 0;
    emit changed();
}

void Worker::cancel()
{
    if (m_busy)
        start({}, nullptr);
}

void Worker::run()
{
    for (;;) {
        std::unique_lock lock(m_mutex);
        m_wake.wait(lock, [this] { return m_stopping || m_next; });
        if (m_stopping)
            return;
        const Job job = std::exchange(m_next, nullptr);
        const std::uint64_t id = m_latest;
        lock.unlock();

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
