#include "inspector/model/BackgroundChecks.h"

#include "inspector/analysis/CheckRunner.h"
#include "recordings/store/Parallel.h"

namespace walkerscope::ui {

struct BackgroundChecks::Run {
    std::unique_ptr<Recording> recording;
    analysis::CheckRunner runner{*recording};
    bool hasBegun = false;

    analysis::Verdict catchUp(bool growing, bool silent, const Progress& progress)
    {
        if (!growing && !hasBegun)
            return analysis::judge(*recording, {}, progress, coreCount());
        hasBegun = true;
        if (growing)
            runner.advance(progress);
        else
            runner.conclude(progress);
        // The runner waits with the newest ticks, but a game that was quit sends no more, and never says that it ended.
        return silent ? analysis::judge(*recording, {}, progress) : runner.verdict();
    }
};

BackgroundChecks::BackgroundChecks(Session& session) : m_session(session)
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(50);
    connect(&m_delay, &QTimer::timeout, this, &BackgroundChecks::catchUp);
    m_quietTimer.setSingleShot(true);
    m_quietTimer.setInterval(1000);
    connect(&m_quietTimer, &QTimer::timeout, this, [this] {
        if (isSilent())
            catchUp();
    });
    connect(&m_worker, &Worker::failed, this,
            [this](const QString& message) { emit m_session.noticed("The checks failed: " + message, true); });
    connect(&session, &Session::changed, this, [this](int aspects) {
        if ((aspects & Session::NewRecording) != 0 || m_revision != m_session.recording().revision()) {
            restart();
        } else if ((aspects & (Session::Growth | Session::Link)) != 0) {
            m_quietTimer.start();
            if (!m_delay.isActive())
                m_delay.start();
        }
    });
}

void BackgroundChecks::adopt(analysis::Verdict verdict)
{
    m_run.reset();
    m_worker.cancel();
    m_session.setVerdict(std::move(verdict));
}

void BackgroundChecks::restart()
{
    m_worker.cancel();
    m_revision = m_session.recording().revision();
    m_run = std::make_shared<Run>(m_session.recording().twin());
    catchUp();
}

/// A link is stale as soon as one of its publishers is, while the others may go on.
bool BackgroundChecks::isSilent() const
{
    return m_session.source().link == LinkState::Stale && !m_quietTimer.isActive();
}

void BackgroundChecks::catchUp()
{
    if (!m_run)
        return;
    if (m_worker.isBusy()) {
        m_delay.start();
        return;
    }
    const bool growing = m_session.isGrowing();
    const bool silent = isSilent();
    auto job = [this, run = m_run, index = m_session.recording().index(), growing, silent](const Progress& progress) {
        run->recording->grow(index);
        return [this, verdict = run->catchUp(growing, silent, progress)] { m_session.setVerdict(verdict); };
    };
    m_worker.start(growing ? "" : "Checking", std::move(job));
    if (!growing)
        m_run.reset();
}

} // namespace walkerscope::ui
