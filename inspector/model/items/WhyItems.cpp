#include "inspector/model/items/WhyItems.h"

#include "inspector/analysis/questions/Causes.h"
#include "inspector/analysis/questions/Traffic.h"
#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/items/EventItems.h"

namespace walkerscope::ui {

WhyItems::WhyItems(Session& session) : m_session(session)
{
    session.onChange(Session::Focus, this, [this] { refresh(); });
    refresh();
}

void WhyItems::refresh()
{
    m_worker.cancel();
    m_events.clear();
    m_changes.clear();
    std::vector<Row> rows;
    const auto& event = m_session.focusedEvent();
    const auto& finding = m_session.focusedFinding();
    const analysis::Background background =
        finding ? analysis::backgroundOf(m_session.recording(), *finding) : analysis::Background();
    if (event) {
        const analysis::CauseChain chain = analysis::causesOf(m_session.recording(), *event);
        if (chain.lostCause)
            rows.push_back({.title = "An earlier cause is missing",
                            .detail = qs(chain.lostCause.text() + " is not in this recording"),
                            .tone = Row::Quiet});
        m_events.resize(rows.size());
        for (const Event& step : chain.events) {
            Row& row = rows.emplace_back(rowOf(m_session, step));
            row.mark = Row::Step;
            if (const auto cause = m_events.empty() ? std::nullopt : m_events.back()) {
                row.aside = qs(analysis::delay(step.tick - cause->tick, m_session.header().tickRate));
                if (const std::string reason = analysis::reasonForDelay(m_session.recording(), *cause, step);
                    !reason.empty())
                    row.detail = row.aside + ": " + qs(reason) + '\n' + row.detail;
            }
            m_events.emplace_back(step);
        }
        rows.back().current = true;
        const std::shared_ptr<const Recording> recording = m_session.recording().twin();
        // A debug shape is not a real event, so it has no effects.
        if (event->id) {
            m_worker.start({}, [this, recording, cause = *event](const Progress&) {
                return [this, cause, effects = analysis::effectsOf(*recording, cause)] { addEffects(cause, effects); };
            });
        }
    }
    addBackground(background, rows);
    if (finding) {
        rows.push_back({qs(finding->check),
                        {},
                        qs(finding->message),
                        markOf(finding->severity),
                        {},
                        finding->severity == analysis::Severity::Note ? Row::Plain : Row::Trouble});
    } else if (!event) {
        rows.push_back(
            {.title = "Nothing to explain yet",
             .detail =
                 "Click a finding, an event or a shape, or press Ctrl+→, to follow its causes across the machines.",
             .tone = Row::Quiet});
    }
    m_events.resize(rows.size());
    setRows(std::move(rows));
}

void WhyItems::addBackground(const analysis::Background& background, std::vector<Row>& rows)
{
    if (!background.before.empty())
        rows.push_back({.title = "Just before", .tone = Row::Heading});
    m_events.resize(rows.size());
    for (const Event& event : background.before) {
        rows.push_back(rowOf(m_session, event));
        m_events.emplace_back(event);
    }
    if (!background.changes.empty())
        rows.push_back({.title = "When its values last changed", .tone = Row::Heading});
    for (const analysis::LastChange& change : background.changes) {
        m_changes[static_cast<int>(rows.size())] = {change.machine, change.tick};
        rows.push_back({qs(change.field) + " on " + m_session.nameOf(change.machine), m_session.timeOf(change.tick),
                        qs(change.text().substr(change.field.size() + 1)), Row::Dot,
                        m_session.colours().ofMachine(change.machine)});
    }
}

void WhyItems::addEffects(const Event& cause, const std::vector<Event>& effects)
{
    std::vector<Row> all = rows();
    if (!effects.empty())
        all.push_back({.title = "Effects", .tone = Row::Heading});
    m_events.resize(all.size());
    for (const Event& effect : effects) {
        all.emplace_back(rowOf(m_session, effect)).aside =
            qs(analysis::delay(effect.tick - cause.tick, m_session.header().tickRate));
        m_events.emplace_back(effect);
    }
    setRows(std::move(all));
}

void WhyItems::choose(int row)
{
    if (const auto& event = m_events[row]) {
        m_session.select(event->entity);
        if (const auto machine = m_session.recording().findMachine(event->id.machine))
            m_session.selectMachine(*machine);
        m_session.seek(event->tick);
    } else if (const auto change = m_changes.find(row); change != m_changes.end()) {
        m_session.selectMachine(change->second.first);
        m_session.seek(change->second.second);
    }
}

void WhyItems::explain(int row)
{
    if (const auto event = m_events[row])
        m_session.focusOn(*event);
}

} // namespace walkerscope::ui
