#include "inspector/model/Breakpoint.h"

namespace walkerscope::ui {

Breakpoint::Breakpoint(Session& session) : m_session(session)
{
    session.onChange(Session::NewRecording, this, [this] {
        try {
            // Another run has its own watches.
            setCondition(std::string(m_text));
            m_lookedUpTo = -1;
        } catch (const analysis::ConditionError& error) {
            emit m_session.noticed(qformat("Not pausing on a condition any more: {}", error.what()), true);
        }
    });
    session.onChange(Session::Growth, this, [this] { lookForCondition(); });
    session.onChange(Session::Findings, this, [this] { lookForFindings(); });
}

void Breakpoint::setCondition(const std::string& text)
{
    m_condition.reset();
    m_text.clear();
    if (!text.empty())
        m_condition = analysis::parseCondition(text, m_session.recording().fields());
    m_text = text;
    m_revision = m_session.recording().revision();
    m_lookedUpTo = m_session.recording().ticks().last;
}

void Breakpoint::lookForCondition()
{
    const Recording& recording = m_session.recording();
    // Some machines may have yet to report the newest tick.
    const Tick edge = recording.ticks().last - 1;
    if (!m_condition || !m_session.takesControl() || edge <= m_lookedUpTo)
        return;
    if (std::exchange(m_revision, recording.revision()) != recording.revision())
        m_condition = analysis::parseCondition(m_text, recording.fields());
    analysis::SearchScope scope = analysis::SearchScope::everything(recording);
    const Tick old = std::exchange(m_lookedUpTo, edge);
    // From the last tick that was looked at, to tell what begins from what goes on.
    scope.ticks = {std::max<Tick>(old, 0), edge};
    const std::vector<analysis::Match> matches = analysis::findMatches(recording, *m_condition, scope);
    for (const analysis::Match& match : matches) {
        // What already holds for the entity on one machine is no news when it reaches the next.
        const auto leadsUpToIt = [&](const analysis::Match& other) {
            return other.entity == match.entity && other.ticks.contains(match.ticks.first - 1);
        };
        if (match.ticks.first <= old || std::ranges::any_of(matches, leadsUpToIt))
            continue;
        m_session.send({Control::Command::Pause});
        m_session.select(match.entity);
        m_session.selectMachine(match.machine);
        m_session.seek(match.ticks.first);
        emit m_session.noticed(qformat("Paused: {} holds from tick {}", m_text, match.ticks.first), false);
        return;
    }
}

void Breakpoint::lookForFindings()
{
    const auto& findings = m_session.verdict().findings;
    const std::vector<analysis::Finding> known = std::exchange(m_known, findings);
    const auto fresh = std::ranges::mismatch(findings, known).in1;
    if (!m_onFindings || fresh == findings.end() || !m_session.takesControl() || !m_session.isGrowing())
        return;
    m_session.send({Control::Command::Pause});
    m_session.focusOn(*fresh);
    emit m_session.noticed(qformat("Paused at a finding: {}", fresh->message), false);
}

} // namespace walkerscope::ui
