#include "inspector/model/jobs/Breakpoint.h"

#include "protocol/model/Tolerances.h"

namespace walkerscope::ui {

struct Breakpoint::Searcher {
    std::unique_ptr<Recording> recording;
    analysis::Evaluator evaluator{*recording};

    /// Returns the matches of the condition that begin after tick `old`, up to tick `edge`.
    std::vector<analysis::Match> newMatches(const std::string& text, Tick old, Tick edge, const Progress& progress)
    {
        analysis::SearchScope scope = analysis::SearchScope::everything(*recording);
        // Start a little earlier, to distinguish a new match from one that continues.
        scope.ticks = {std::max<Tick>(old - allowedLagOf(recording->header()), 0), edge};
        evaluator.source().forget();
        evaluator.memory().forgetFrom(scope.ticks.first);
        const analysis::Expression condition = analysis::parseCondition(text, *recording);
        const std::vector<analysis::Match> matches = analysis::findMatches(evaluator, condition, scope, progress);
        std::vector<analysis::Match> fresh;
        std::map<EntityId, Tick> trueUntil;
        for (const analysis::Match& match : matches) {
            // A condition that is already true for the entity on one machine does not trigger again on another.
            Tick& until = trueUntil.try_emplace(match.entity, -2).first->second;
            if (match.ticks.first > old && match.ticks.first > until + 1)
                fresh.push_back(match);
            until = std::max(until, match.ticks.last);
        }
        return fresh;
    }
};

Breakpoint::Breakpoint(Session& session, const Playback& playback, Action action)
    : m_session(session), m_playback(playback), m_action(action)
{
    const auto giveUp = [this](const QString& reason) {
        m_searcher.reset();
        m_session.notices().complain("Stopped watching the condition: " + reason);
    };
    session.onChange(Session::NewRecording, this, [this, giveUp] {
        try {
            // Parse the condition again, because another run has different watches.
            setCondition(std::string(m_text));
            m_searchedUpTo = -1;
        } catch (const analysis::ExpressionError& error) {
            giveUp(qs(error.what()));
        }
    });
    session.onChange(Session::Growth | Session::Link, this, [this] { lookForCondition(); });
    session.onChange(Session::Findings, this, [this] { lookForFindings(); });
    connect(&m_worker, &Worker::failed, this, giveUp);
}

void Breakpoint::setCondition(const std::string& text)
{
    m_worker.cancel();
    m_searcher.reset();
    m_text.clear();
    if (!text.empty()) {
        analysis::parseCondition(text, m_session.recording());
        m_searcher = std::make_shared<Searcher>(m_session.recording().twin());
    }
    m_text = text;
    m_searchedUpTo = m_session.recording().ticks().last;
}

void Breakpoint::lookForCondition()
{
    const Recording& recording = m_session.recording();
    // Wait for machines that have not reported the newest ticks yet, but not for one that has gone silent.
    Tick edge = recording.ticks().last;
    for (const MachineInfo& machine : recording.machines()) {
        if (m_session.isGrowing() && machine.ticks().last >= recording.ticks().last - allowedLagOf(recording.header()))
            edge = std::min({edge, machine.ticks().last, recording.ticks().last - 1});
    }
    if (!m_searcher || !m_session.source().link || edge <= m_searchedUpTo || m_worker.isBusy())
        return;
    m_worker.start({}, [this, searcher = m_searcher, index = recording.index(), text = m_text, edge,
                        old = std::exchange(m_searchedUpTo, edge)](const Progress& progress) {
        searcher->recording->grow(index);
        return [this, newMatches = searcher->newMatches(text, old, edge, progress)] {
            act(newMatches);
            QMetaObject::invokeMethod(this, &Breakpoint::lookForCondition, Qt::QueuedConnection);
        };
    });
}

void Breakpoint::act(const std::vector<analysis::Match>& newMatches)
{
    if (newMatches.empty())
        return;
    if (m_action == Action::Bookmark) {
        m_session.edit(Session::Marks, [&](ViewState& view) {
            for (const analysis::Match& match : newMatches) {
                const std::string entity = m_session.recording().entityName(match.entity);
                const auto next = std::ranges::lower_bound(view.bookmarks, match.ticks.first, {}, &Bookmark::tick);
                if (next == view.bookmarks.end() || next->tick != match.ticks.first)
                    view.bookmarks.insert(next, {match.ticks.first, entity.empty() ? m_text : entity + ": " + m_text});
            }
        });
        return;
    }
    if (!mayPause())
        return;
    const analysis::Match& match = newMatches.front();
    pauseSource();
    m_session.select(match.entity);
    m_session.selectMachine(match.machine);
    m_session.seek(match.ticks.first);
    m_session.notices().inform(qformat("Paused: {} became true at tick {}", m_text, match.ticks.first));
}

bool Breakpoint::mayPause() const
{
    // A read-only source keeps running, so it must not move the playhead while the user looks at earlier ticks.
    return m_session.takesControl() || m_playback.followsLive();
}

void Breakpoint::pauseSource()
{
    if (m_session.takesControl())
        m_session.send({Control::Command::Pause});
}

void Breakpoint::lookForFindings()
{
    const auto& findings = m_session.verdict().findings;
    const std::vector<analysis::Finding> known = std::exchange(m_knownFindings, findings);
    const auto fresh = std::ranges::mismatch(findings, known).in1;
    if (!m_onFindings || fresh == findings.end() || !mayPause() || !m_session.isGrowing())
        return;
    pauseSource();
    m_session.focusOn(*fresh);
    m_session.notices().inform(qformat("Paused at a finding: {}", fresh->message));
}

} // namespace walkerscope::ui
