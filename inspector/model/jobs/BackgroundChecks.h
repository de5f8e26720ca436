#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/jobs/Worker.h"

#include <QTimer>

namespace walkerscope::ui {

/// Runs the checks on the session's recording in the background, keeps up with it as it grows, and gives the
/// session the verdict. A bundle keeps the findings that it came with.
class BackgroundChecks : public QObject {
    Q_OBJECT

public:
    explicit BackgroundChecks(Session& session);

    Worker& worker() { return m_worker; }
    /// Whether the verdict is about to be updated.
    bool isBusy() const { return m_worker.isBusy() || m_delay.isActive(); }
    /// Uses this verdict instead of running the checks, until another recording is opened.
    void adopt(analysis::Verdict verdict);

private:
    struct Run;

    void restart();
    void catchUp();
    bool isSilent() const;

    Session& m_session;
    std::shared_ptr<Run> m_run; ///< Used on the worker's thread.
    int m_revision = 0;         ///< The recording's revision when the checks started.
    QTimer m_delay;
    QTimer m_quietTimer; ///< Runs until the source has not changed for a second.
    Worker m_worker{m_session.activity()};
};

} // namespace walkerscope::ui
