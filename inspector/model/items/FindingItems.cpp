#include "inspector/model/items/FindingItems.h"

#include "inspector/analysis/Figures.h"

namespace walkerscope::ui {

FindingItems::FindingItems(Session& session) : m_session(session)
{
    session.onChange(Session::Findings | Session::Focus | Session::Link, this, [this] { refresh(); });
}

void FindingItems::refresh()
{
    const auto& findings = m_session.verdict().findings;
    const auto& notRun = m_session.verdict().notRun;
    std::vector<Row> rows;
    for (const analysis::Finding& finding : std::span(findings).first(std::min(findings.size(), mostListed))) {
        rows.push_back({qs(finding.check),
                        m_session.timeOf(finding.tick),
                        qs(finding.message),
                        finding.severity == analysis::Severity::Error ? Row::Error : Row::Warning,
                        {},
                        Row::Plain,
                        finding == m_session.focusedFinding()});
    }
    if (findings.size() > mostListed)
        rows.push_back({.title = qformat("and {} more; \"walkerscope check\" lists them", findings.size() - mostListed),
                        .tone = Row::Heading});
    if (findings.empty() && m_session.machine() >= 0)
        rows.push_back({.title = !m_session.isJudged()   ? "Not checked yet"
                                 : m_session.isGrowing() ? "No findings so far"
                                                         : "No findings",
                        .tone = Row::Heading});
    if (!notRun.empty() && m_session.machine() >= 0) {
        rows.push_back(
            {.title = qs(analysis::counted(std::ssize(notRun), "check") + " not run"), .tone = Row::Heading});
        for (const analysis::NotRun& idle : notRun)
            rows.push_back({.title = qs(idle.check),
                            .detail = qformat("lacks {}", fmt::join(idle.missing, "; ")),
                            .tone = Row::Quiet});
    }
    setRows(std::move(rows));
}

void FindingItems::choose(int row)
{
    if (rows()[row].mark != Row::NoMark)
        m_session.focusOn(m_session.verdict().findings[row]);
}

} // namespace walkerscope::ui
