#pragma once

#include "recordings/store/Progress.h"

#include <QObject>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace walkerscope::ui {

/// A background thread for one kind of long job. A new job replaces the previous one, whose result is dropped.
class Worker : public QObject {
    Q_OBJECT

public:
    /// Runs on the worker's thread, and returns a function to run on the UI thread afterwards. It may throw Error.
    using Job = std::function<std::function<void()>(const Progress&)>;

    Worker();

    /// Starts a job. `label` is shown with its progress, such as "Checking"; empty for a job that the user does not
    /// wait for.
    void start(const QString& label, Job job);
    void cancel();
    bool isBusy() const { return m_busy; }
    const QString& label() const { return m_label; }
    double share() const { return m_share; }

signals:
    /// Emitted when the worker becomes busy or idle.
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
    /// Declared last, so that it stops before the other members are destroyed. Stopping waits for the job's next
    /// progress report.
    std::jthread m_thread;
};

} // namespace walkerscope::ui
