#include "inspector/model/Worker.h"

#include <utility>

namespace walkerscope::ui {

Worker::Worker() : m_thread([this](const std::stop_token& stop) { run(stop); }) {}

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

void Worker::run(const std::stop_token& stop)
{
    for (;;) {
        std::unique_lock lock(m_mutex);
        m_wake.wait(lock, stop, [this] { return m_next != nullptr; });
        if (stop.stop_requested())
            return;
        const Job job = std::exchange(m_next, nullptr);
        const std::uint64_t id = m_latest;
        lock.unlock();

        std::function<void()> result;
        try {
            result = job(Progress([this, id, stop](double share) {
                if (id != m_latest || stop.stop_requested())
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
