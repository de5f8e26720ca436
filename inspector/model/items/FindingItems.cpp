#include "inspector/model/items/FindingItems.h"

#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/NoteEdits.h"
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
    if (session.machine() < 0)
        return "No findings";
    if (!session.isJudged())
        return "Not checked yet";
    const auto& judged = session.verdict().judged;
    if (!judged.empty() && std::ranges::all_of(judged, [](const auto& entry) { return entry.second == 0; }))
        return "No check was exercised";
    return session.isGrowing() ? "No findings so far" : "No findings";
}

std::vector<Row::Section> explanationSections(const std::string& meaning, const std::string& fix)
{
    std::vector<Row::Section> sections{{"What it means", qs(meaning)}, {"How to fix it", qs(fix)}};
    std::erase_if(sections, [](const Row::Section& section) { return section.text.isEmpty(); });
    return sections;
}

Row rowOfFinding(const Session& session, const analysis::Finding& finding)
{
    const bool known = isKnown(session, finding);
    QStringList parts{qs(finding.check), qs(finding.entity), qs(finding.subject), session.timeOf(finding.tick),
                      known ? "known" : ""};
    parts.removeAll(QString());
    return {.title = qs(analysis::titleOf(finding)),
            .detail = parts.join(" · "),
            .mark = markOf(finding.severity),
            .tone = known ? Row::Quiet : Row::Plain,
            .message = qs(finding.message)};
}

} // namespace

FindingItems::FindingItems(Session& session) : m_session(session)
{
    connect(&session, &Session::changed, this, [this](int aspects) {
        if ((aspects & Session::Focus) != 0) {
            m_chosenLint.reset();
            if (const auto& finding = m_session.focusedFinding())
                m_foldedGroups.erase(groupOf(*finding));
        }
        if ((aspects & (Session::Findings | Session::Focus | Session::Link)) != 0 ||
            ((aspects & Session::Marks) != 0 && m_known != m_session.view().known))
            refresh();
    });
    refresh();
}

void FindingItems::setFilter(const QString& words)
{
    m_words = words.split(' ', Qt::SkipEmptyParts);
    refresh();
}

void FindingItems::setGrouping(Grouping grouping)
{
    m_grouping = grouping;
    m_foldedGroups.clear();
    refresh();
}

void FindingItems::toggleIdleChecks()
{
    m_showsIdleChecks = !m_showsIdleChecks;
    refresh();
}

void FindingItems::refresh()
{
    const analysis::Verdict& verdict = m_session.verdict();
    m_known = m_session.view().known;
    m_entries.clear();
    std::size_t passed = 0;
    Entries findings = entriesOf(verdict.findings, passed);
    const std::size_t leftOut = passed - findings.size();
    Entries lint = lintEntries();
    std::size_t passedNotes = 0;
    Entries notes = entriesOf(verdict.notes, passedNotes);

    addSummary(passed + lint.size());
    addGrouped(std::move(findings));
    if (leftOut > 0)
        m_entries.push_back({{.title = qformat("and {} more; filter to find them", leftOut), .tone = Row::Heading}});
    const auto addUnder = [this](const char* heading, Entries entries) {
        if (!entries.empty())
            m_entries.push_back({{.title = heading, .tone = Row::Heading}});
        std::ranges::move(entries, std::back_inserter(m_entries));
    };
    addUnder("Lint findings in the scripts", std::move(lint));
    addWarnings();
    addUnder("Notes", std::move(notes));
    addChecksLine();

    std::vector<Row> rows(m_entries.size());
    std::ranges::transform(m_entries, rows.begin(), &Entry::row);
    setRows(std::move(rows));
}

bool FindingItems::passesFilter(const Row& row) const
{
    return std::ranges::all_of(m_words, [text = m_words.isEmpty() ? QString() : row.text()](const QString& word) {
        return text.contains(word, Qt::CaseInsensitive);
    });
}

QString FindingItems::groupOf(const analysis::Finding& finding) const
{
    switch (m_grouping) {
    case Grouping::ByCheck: return qs(finding.check);
    case Grouping::ByEntity: return finding.entity.empty() ? "No entity" : qs(finding.entity);
    case Grouping::ByMachine: return qs(finding.machine);
    case Grouping::None: break;
    }
    return {};
}

FindingItems::Entries FindingItems::entriesOf(const std::vector<analysis::Finding>& findings, std::size_t& passed) const
{
    Entries entries;
    for (const analysis::Finding& finding : findings) {
        const bool isFocused = !m_chosenLint && finding == m_session.focusedFinding();
        const bool hasRoom = entries.size() < mostListed || isFocused;
        if (!hasRoom && m_words.isEmpty()) {
            ++passed;
            continue;
        }
        Row row = rowOfFinding(m_session, finding);
        if (!passesFilter(row))
            continue;
        ++passed;
        if (isFocused) {
            const analysis::Explanation& explanation = analysis::explanationOf(finding.check);
            row.current = row.showsMessage = row.hasButtons = true;
            row.sections = explanationSections(explanation.meaning, explanation.fix);
        }
        if (hasRoom)
            entries.push_back({std::move(row), {.finding = finding}, groupOf(finding)});
    }
    return entries;
}

FindingItems::Entries FindingItems::lintEntries() const
{
    Entries entries;
    for (const LintFinding& finding : m_session.lintFindings()) {
        Row row{.title = qs(finding.message),
                .detail = qformat("{} · {}:{}", finding.rule, finding.file, finding.line),
                .mark = finding.isError ? Row::Error : Row::Warning,
                .current = finding == m_chosenLint};
        if (!passesFilter(row))
            continue;
        if (row.current)
            row.sections = explanationSections(finding.meaning, finding.fix);
        entries.push_back({std::move(row), {.lint = finding}});
    }
    return entries;
}

void FindingItems::addSummary(std::size_t passed)
{
    const auto& findings = m_session.verdict().findings;
    const auto all = std::ssize(findings) + std::ssize(m_session.lintFindings());
    const auto known =
        std::ranges::count_if(findings, [this](const analysis::Finding& of) { return isKnown(m_session, of); });
    QString title;
    if (all == 0)
        title = m_session.source().isMod ? "No lint findings" : noFindingsTitle(m_session);
    else if (passed == 0)
        title = "No finding matches the filter";
    else if (!m_words.isEmpty())
        title = qformat("{} of {}", passed, analysis::counted(all, "finding"));
    else if (known > 0)
        title = qformat("{}, {} known", analysis::counted(all, "finding"), known);
    if (!title.isEmpty())
        m_entries.push_back({{.title = title, .tone = Row::Heading}});
}

void FindingItems::addGrouped(Entries entries)
{
    std::map<QString, Entries> groups;
    for (Entry& entry : entries)
        groups[entry.group].push_back(std::move(entry));
    for (auto& [name, members] : groups) {
        const bool isFolded = m_foldedGroups.contains(name);
        if (m_grouping != Grouping::None)
            m_entries.push_back({.row = {.title = name,
                                         .aside = QString::number(members.size()),
                                         .mark = isFolded ? Row::Folded : Row::Unfolded},
                                 .group = name,
                                 .foldsGroup = true});
        if (!isFolded)
            std::ranges::move(members, std::back_inserter(m_entries));
    }
}

void FindingItems::addWarnings()
{
    const analysis::Verdict& verdict = m_session.verdict();
    const auto add = [this](const QString& title, const QString& detail, Row::Tone tone = Row::Trouble) {
        m_entries.push_back({{.title = title, .detail = detail, .tone = tone}});
    };
    for (const analysis::WrongClock& clock : verdict.wrongClocks)
        add(qformat("Clock of {}", clock.machine), labelOf(clock));
    if (const auto& run = verdict.scripts; run && !run->stopReason.empty())
        add("A script stopped", qs(run->stopReason));
    if (const auto& run = verdict.scripts; run && run->hasCoverage)
        add(qformat("Reached {} of {}", run->reached.size(), run->reached.size() + run->missed.size()),
            "replication statements, under the documented rules. The real engine was not run.", Row::Quiet);
    for (const std::string& warning : verdict.warnings)
        add("Warning", qs(warning));
    for (const analysis::NotRun& notRun : verdict.notRun) {
        if (notRun.byMistake)
            add(qs(notRun.check + " was not run"), missingDataText(notRun));
    }
}

void FindingItems::addChecksLine()
{
    const analysis::Verdict& verdict = m_session.verdict();
    Entries idle;
    std::size_t exercised = 0;
    for (const analysis::NotRun& notRun : verdict.notRun) {
        if (!notRun.byMistake)
            idle.push_back({{.title = qs(notRun.check), .detail = missingDataText(notRun), .tone = Row::Quiet}});
    }
    for (const auto& [check, count] : verdict.judged) {
        if (count > 0)
            ++exercised;
        else if (std::ranges::count(verdict.notRun, check, &analysis::NotRun::check) == 0)
            idle.push_back({{.title = qs(check), .detail = "had nothing to judge", .tone = Row::Quiet}});
    }
    if (idle.empty() || m_session.source().isMod)
        return;
    const auto all = static_cast<std::int64_t>(exercised + idle.size());
    m_entries.push_back({.row = {.title = qformat("{} of {} applied", exercised, analysis::counted(all, "check")),
                                 .aside = m_showsIdleChecks ? "Hide" : "Details",
                                 .tone = Row::Quiet},
                         .foldsIdleChecks = true});
    if (m_showsIdleChecks)
        std::ranges::move(idle, std::back_inserter(m_entries));
}

void FindingItems::choose(int row)
{
    const Clicked clicked = clickedAt(row);
    if (clicked.finding) {
        m_session.focusOn(*clicked.finding);
    } else if (clicked.lint) {
        m_chosenLint = clicked.lint;
        refresh();
        emit m_session.sourceWanted(clicked.lint->file, clicked.lint->line);
    }
}

void FindingItems::activate(int row)
{
    const Entry& entry = m_entries[row];
    if (entry.foldsIdleChecks) {
        toggleIdleChecks();
    } else if (entry.foldsGroup) {
        if (m_foldedGroups.erase(entry.group) == 0)
            m_foldedGroups.insert(entry.group);
        refresh();
    } else {
        choose(row);
    }
}

} // namespace walkerscope::ui
