#pragma once

#include "recordings/store/Progress.h"

#include <QObject>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace walkerscope::ui {

/// A thread for one kind of long work. A new job takes the place of the one before, whose result is dropped.
class Worker : public QObject {
    Q_OBJECT

public:
    /// Runs on the worker's thread, and returns what is then to be done on the window's. It may throw Error.
    using Job = std::function<std::function<void()>(const Progress&)>;

    Worker();

    /// `label` is like "Checking"; empty for work that nobody waits for.
    void start(const QString& label, Job job);
    void cancel();
    bool isBusy() const { return m_busy; }
    const QString& label() const { return m_label; }
    double share() const { return m_share; }

signals:
    /// It has become busy or idle.
    void changed();
    void failed(const QString& message);

private:
    void run(const std::stop_token& stop);
    void deliver(std::uint64_t id, const std::function<void()>& result);

    QString m_label;
    bool m_busy = false;
    std::atomic<double> m_share = 0;
    std::atomic<std::uint64_t> m_latest = 0;
    std::mutex m_mutex; ///< Guards the next job.
    Job m_next;
    std::condition_variable_any m_wake;
    std::jthread m_thread; ///< Last, so that it ends first. That waits for the job to report its progress once more.
};

} // namespace walkerscope::ui
