#pragma once

#include "inspector/model/jobs/Activity.h"
#include "recordings/store/Progress.h"

#include <QObject>

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace walkerscope::ui {

/// Runs one kind of long job in the background, one job at a time, on threads that all workers share. A new job
/// replaces the previous one, whose result is dropped.
class Worker : public QObject {
    Q_OBJECT

public:
    /// Runs on a thread of the pool, and returns a function to run on the UI thread afterwards. It may throw Error.
    using Job = std::function<std::function<void()>(const Progress&)>;

    explicit Worker(Activity& activity);
    /// Cancels the job, and waits for its next progress report.
    ~Worker() override;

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
    void runJobs();
    void run(std::uint64_t id, const Job& job);
    void deliver(std::uint64_t id, const std::function<void()>& result);

    Activity& m_activity;
    QString m_label;
    bool m_busy = false;
    std::atomic<double> m_share = 0;
    std::atomic<std::uint64_t> m_latest = 0;
    std::mutex m_mutex; ///< Guards the members below.
    Job m_next;
    bool m_hasThread = false;
    std::condition_variable m_threadReleased;
};

} // namespace walkerscope::ui
