#include "inspector/model/Analyst.h"

#include "inspector/analysis/Judge.h"

namespace walkerscope::ui {

struct Analyst::Court {
    std::unique_ptr<Recording> recording;
    analysis::Judge judge{*recording};
};

Analyst::Analyst(Session& session) : m_session(session)
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(50);
    connect(&m_delay, &QTimer::timeout, this, &Analyst::catchUp);
    m_stirring.setSingleShot(true);
    m_stirring.setInterval(1000);
    connect(&m_stirring, &QTimer::timeout, this, [this] {
        if (isSilent())
            catchUp();
    });
    connect(&m_worker, &Worker::failed, this,
            [this](const QString& message) { emit m_session.noticed("The checks failed: " + message, true); });
    connect(&session, &Session::changed, this, [this](int aspects) {
        if ((aspects & Session::NewRecording) != 0 || m_revision != m_session.recording().revision()) {
            restart();
        } else if ((aspects & (Session::Growth | Session::Link)) != 0) {
            m_stirring.start();
            if (!m_delay.isActive())
                m_delay.start();
        }
    });
}

void Analyst::adopt(analysis::Verdict verdict)
{
    m_court.reset();
    m_worker.cancel();
    m_session.setVerdict(std::move(verdict));
}

void Analyst::restart()
{
    m_worker.cancel();
    m_revision = m_session.recording().revision();
    m_court = std::make_shared<Court>(m_session.recording().twin());
    catchUp();
}

/// A link is stale as soon as one of its publishers is, while the others may go on.
bool Analyst::isSilent() const
{
    return m_session.source().link == LinkState::Stale && !m_stirring.isActive();
}

void Analyst::catchUp()
{
    if (!m_court)
        return;
    if (m_worker.isBusy()) {
        m_delay.start();
        return;
    }
    const bool growing = m_session.isGrowing();
    const bool silent = isSilent();
    auto job = [this, court = m_court, index = m_session.recording().index(), growing,
                silent](const Progress& progress) {
        court->recording->grow(index);
        if (growing)
            court->judge.advance(progress);
        else
            court->judge.conclude(progress);
        // The judge waits with the newest ticks, but a game that was quit sends no more, and never says that it ended.
        return [this, verdict = silent ? analysis::judge(*court->recording, {}, progress) : court->judge.verdict()] {
            m_session.setVerdict(verdict);
        };
    };
    m_worker.start(growing ? "" : "Checking", std::move(job));
    if (!growing)
        m_court.reset();
}

} // namespace walkerscope::ui
