#include "inspector/model/Breakpoint.h"

#include "protocol/model/Tolerances.h"

namespace walkerscope::ui {

struct Breakpoint::Lookout {
    std::unique_ptr<Recording> recording;
    analysis::Evaluator evaluator{*recording};

    /// Those that begin after `old`.
    std::vector<analysis::Match> beginnings(const std::string& text, Tick old, Tick edge, const Progress& progress)
    {
        analysis::SearchScope scope = analysis::SearchScope::everything(*recording);
        // From a while before, to tell what begins from what goes on.
        scope.ticks = {std::max<Tick>(old - allowedLagOf(recording->header()), 0), edge};
        evaluator.source().forget();
        evaluator.memory().forgetFrom(scope.ticks.first);
        const analysis::Expression condition = analysis::parseCondition(text, *recording);
        const std::vector<analysis::Match> matches = analysis::findMatches(evaluator, condition, scope, progress);
        std::vector<analysis::Match> fresh;
        std::map<EntityId, Tick> heldUntil;
        for (const analysis::Match& match : matches) {
            // What already holds for the entity on one machine is no news when it reaches the next.
            Tick& until = heldUntil.try_emplace(match.entity, -2).first->second;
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
        m_lookout.reset();
        emit m_session.noticed("Not watching for a condition any more: " + reason, true);
    };
    session.onChange(Session::NewRecording, this, [this, giveUp] {
        try {
            // Another run has its own watches.
            setCondition(std::string(m_text));
            m_lookedUpTo = -1;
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
    m_lookout.reset();
    m_text.clear();
    if (!text.empty()) {
        analysis::parseCondition(text, m_session.recording());
        m_lookout = std::make_shared<Lookout>(m_session.recording().twin());
    }
    m_text = text;
    m_lookedUpTo = m_session.recording().ticks().last;
}

void Breakpoint::lookForCondition()
{
    const Recording& recording = m_session.recording();
    // Some machines may have yet to report the newest ticks. One that has fallen silent holds nobody up.
    Tick edge = recording.ticks().last;
    for (const MachineInfo& machine : recording.machines()) {
        if (m_session.isGrowing() && machine.ticks().last >= recording.ticks().last - allowedLagOf(recording.header()))
            edge = std::min({edge, machine.ticks().last, recording.ticks().last - 1});
    }
    if (!m_lookout || !m_session.source().link || edge <= m_lookedUpTo || m_worker.isBusy())
        return;
    m_worker.start({}, [this, lookout = m_lookout, index = recording.index(), text = m_text, edge,
                        old = std::exchange(m_lookedUpTo, edge)](const Progress& progress) {
        lookout->recording->grow(index);
        return [this, beginnings = lookout->beginnings(text, old, edge, progress)] {
            act(beginnings);
            QMetaObject::invokeMethod(this, &Breakpoint::lookForCondition, Qt::QueuedConnection);
        };
    });
}

void Breakpoint::act(const std::vector<analysis::Match>& beginnings)
{
    if (beginnings.empty())
        return;
    if (m_action == Action::Bookmark) {
        m_session.edit(Session::Marks, [&](ViewState& view) {
            for (const analysis::Match& match : beginnings) {
                const std::string entity = m_session.recording().entityName(match.entity);
                const auto place = std::ranges::lower_bound(view.bookmarks, match.ticks.first, {}, &Bookmark::tick);
                if (place == view.bookmarks.end() || place->tick != match.ticks.first)
                    view.bookmarks.insert(place, {match.ticks.first, entity.empty() ? m_text : entity + ": " + m_text});
            }
        });
        return;
    }
    if (!mayPause())
        return;
    const analysis::Match& match = beginnings.front();
    pauseSource();
    m_session.select(match.entity);
    m_session.selectMachine(match.machine);
    m_session.seek(match.ticks.first);
    emit m_session.noticed(qformat("Paused: {} holds from tick {}", m_text, match.ticks.first), false);
}

bool Breakpoint::mayPause() const
{
    // A source that takes no control goes on, and must not pull the playhead away from what is being looked at.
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
    const std::vector<analysis::Finding> known = std::exchange(m_known, findings);
    const auto fresh = std::ranges::mismatch(findings, known).in1;
    if (!m_onFindings || fresh == findings.end() || !mayPause() || !m_session.isGrowing())
        return;
    pauseSource();
    m_session.focusOn(*fresh);
    emit m_session.noticed(qformat("Paused at a finding: {}", fresh->message), false);
}

} // namespace walkerscope::ui
