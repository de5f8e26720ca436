#include "inspector/model/items/FindingItems.h"

#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/text/AbsenceText.h"

#include <fmt/ranges.h>

namespace walkerscope::ui {
namespace {

QString missingDataText(const analysis::NotRun& notRun)
{
    return qformat("missing: {}", fmt::join(notRun.missing, "; "));
}

/// Returns the heading of a list that has no findings.
const char* noFindingsTitle(const Session& session)
{
    if (!session.isJudged())
        return "Not checked yet";
    const auto& judged = session.verdict().judged;
    if (!judged.empty() && std::ranges::all_of(judged, [](const auto& entry) { return entry.second == 0; }))
        return "No check was exercised";
    return session.isGrowing() ? "No findings so far" : "No findings";
}

} // namespace

FindingItems::FindingItems(Session& session) : m_session(session)
{
    session.onChange(Session::Findings | Session::Focus | Session::Link, this, [this] { refresh(); });
}

void FindingItems::refresh()
{
    const auto& findings = m_session.verdict().findings;
    std::vector<Row> rows;
    addFindings(findings, rows);
    m_foldRow = -1;
    if (m_session.machine() >= 0) {
        if (findings.empty())
            rows.push_back({.title = noFindingsTitle(m_session), .tone = Row::Heading});
        addWarnings(rows);
        if (!m_session.verdict().notes.empty())
            rows.push_back({.title = "Notes", .tone = Row::Heading});
        m_firstNoteRow = static_cast<int>(rows.size());
        addFindings(m_session.verdict().notes, rows);
        addIdleChecks(rows);
    }
    setRows(std::move(rows));
}

void FindingItems::addFindings(const std::vector<analysis::Finding>& findings, std::vector<Row>& rows) const
{
    for (const analysis::Finding& finding : std::span(findings).first(std::min(findings.size(), mostListed)))
        rows.push_back({qs(finding.check),
                        m_session.timeOf(finding.tick),
                        qs(finding.message),
                        markOf(finding.severity),
                        {},
                        Row::Plain,
                        finding == m_session.focusedFinding()});
    if (findings.size() > mostListed)
        rows.push_back({.title = qformat("and {} more; \"walkerscope check\" lists them", findings.size() - mostListed),
                        .tone = Row::Heading});
}

void FindingItems::addWarnings(std::vector<Row>& rows) const
{
    const analysis::Verdict& verdict = m_session.verdict();
    for (const analysis::WrongClock& clock : verdict.wrongClocks)
        rows.push_back(
            {.title = qformat("Clock of {}", clock.machine), .detail = labelOf(clock), .tone = Row::Trouble});
    if (const auto& run = verdict.scripts; run && !run->stopReason.empty())
        rows.push_back({.title = "The run stopped", .detail = qs(run->stopReason), .tone = Row::Trouble});
    if (const auto& run = verdict.scripts; run && run->hasCoverage)
        rows.push_back(
            {.title = qformat("Reached {} of {}", run->reached.size(), run->reached.size() + run->missed.size()),
             .detail = "replication statements, under the documented rules. The real engine was not run.",
             .tone = Row::Quiet});
    for (const std::string& warning : verdict.warnings)
        rows.push_back({.title = "Warning", .detail = qs(warning), .tone = Row::Trouble});
    for (const analysis::NotRun& notRun : verdict.notRun) {
        if (notRun.byMistake)
            rows.push_back({.title = qs(notRun.check),
                            .aside = "not run",
                            .detail = missingDataText(notRun),
                            .tone = Row::Trouble});
    }
}

void FindingItems::addIdleChecks(std::vector<Row>& rows)
{
    const analysis::Verdict& verdict = m_session.verdict();
    std::vector<Row> idle;
    for (const analysis::NotRun& notRun : verdict.notRun) {
        if (!notRun.byMistake)
            idle.push_back({.title = qs(notRun.check), .detail = missingDataText(notRun), .tone = Row::Quiet});
    }
    for (const auto& [check, count] : verdict.judged) {
        if (count == 0 && std::ranges::count(verdict.notRun, check, &analysis::NotRun::check) == 0)
            idle.push_back({.title = qs(check), .detail = "was not exercised", .tone = Row::Quiet});
    }
    if (idle.empty())
        return;
    m_foldRow = static_cast<int>(rows.size());
    const char* verb = idle.size() == 1 ? " does not apply" : " do not apply";
    rows.push_back({.title = qs(analysis::counted(std::ssize(idle), "check")) + verb,
                    .aside = m_unfolded ? "hide" : "show",
                    .tone = Row::Quiet});
    if (m_unfolded)
        std::ranges::move(idle, std::back_inserter(rows));
}

void FindingItems::choose(int row)
{
    if (row == m_foldRow) {
        m_unfolded = !m_unfolded;
        refresh();
    } else if (rows()[row].mark == Row::Note) {
        m_session.focusOn(m_session.verdict().notes[row - m_firstNoteRow]);
    } else if (rows()[row].mark != Row::NoMark) {
        m_session.focusOn(m_session.verdict().findings[row]);
    }
}

} // namespace walkerscope::ui
