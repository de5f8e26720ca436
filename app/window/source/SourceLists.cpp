#include "app/window/source/SourceLists.h"

#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/panels/RowView.h"

#include <QTabWidget>

namespace walkerscope::ui {
namespace {

enum SourceTab { StackTab, RunsTab, BreakpointsTab };

std::span<const sim::scripted::LineRun> runsOfLine(const ScriptModel& model, const SourceLine& line)
{
    const sim::scripted::LineTrace* lines = model.lines();
    const enforce::Script* script = lines ? model.scripts()->find(line.file) : nullptr;
    if (!script || !lines->contains(script) || !lines->at(script).contains(line.line))
        return {};
    return lines->at(script).at(line.line);
}

} // namespace

/// A list in which each row has an action for a click.
class SourceLists::Rows : public RowList {
public:
    explicit Rows(QObject* parent) { setParent(parent); }

    void add(Row row, std::function<void()> action = {})
    {
        constexpr std::size_t mostRows = 2000;
        if (m_next.size() < mostRows)
            m_next.emplace_back(std::move(row), std::move(action));
    }
    /// Shows the rows that were added since the last call, or the hint if there are none.
    void commit(const QString& hint)
    {
        if (m_next.empty())
            add({.title = hint, .tone = Row::Heading});
        m_shown = std::exchange(m_next, {});
        std::vector<Row> rows(m_shown.size());
        std::ranges::transform(m_shown, rows.begin(), &Entry::first);
        setRows(std::move(rows));
    }
    void choose(int row) override
    {
        if (const auto action = m_shown[row].second)
            action();
    }

private:
    using Entry = std::pair<Row, std::function<void()>>;
    std::vector<Entry> m_next;
    std::vector<Entry> m_shown;
};

SourceLists::SourceLists(Session& session, ScriptModel& model)
    : m_session(session), m_model(model), m_tabs(new QTabWidget), m_stack(new Rows(this)), m_runs(new Rows(this)),
      m_breakpoints(new Rows(this)), m_variables(new Rows(this))
{
    const auto viewOf = [&session](Rows* rows, const char* name, const QString& title) {
        auto* view = new RowView(session, *rows, RowView::Details::OneLine, name);
        view->setAccessibleName(title);
        view->setMinimumHeight(24);
        return view;
    };
    m_tabs->setObjectName("sourceTabs");
    m_tabs->setAccessibleName("The debugger's lists");
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(viewOf(m_stack, "stackList", "Call stack"), "Stack");
    m_tabs->addTab(viewOf(m_runs, "runsList", "Each time that the line ran"), "Runs");
    m_tabs->addTab(viewOf(m_breakpoints, "breakpointsList", "Breakpoints"), "Breakpoints");
    for (const auto& [tab, title] : {std::pair(StackTab, "Show the call stack"),
                                     {RunsTab, "Show each time that the line ran"},
                                     {BreakpointsTab, "Show the breakpoints"}})
        addCommand(*this, "source" + m_tabs->tabText(tab), title, [this, tab = tab] { m_tabs->setCurrentIndex(tab); });
    addWidget(m_tabs);
    addWidget(viewOf(m_variables, "variablesList", "Variables"));
    setSizes({1000, 1000});

    connect(&model, &ScriptModel::changed, this, [this] {
        listStack();
        listRuns();
        listBreakpoints();
    });
    connect(&model, &ScriptModel::moved, this, [this] {
        listStack();
        if (m_runsOf != m_model.cursor())
            listRuns();
        if (m_model.currentStep() >= 0 && !m_tabs->currentWidget()->hasFocus())
            m_tabs->setCurrentIndex(StackTab);
    });
    connect(&model, &ScriptModel::marksChanged, this, [this] {
        listBreakpoints();
        if (m_runsOf == m_model.cursor())
            return;
        listRuns();
        if (m_tabs->currentIndex() == StackTab)
            m_tabs->setCurrentIndex(RunsTab);
    });
}

void SourceLists::listStack()
{
    const ScriptModel::Steps& steps = m_model.steps();
    for (int at = m_model.currentStep(); at >= 0; at = steps[at].caller) {
        const enforce::Site site = steps[at].site;
        m_stack->add({.title = qs(steps[at].function),
                      .aside = qs(m_model.scripts()->positionOf(site)),
                      .current = at == m_model.inspectedStep()},
                     [this, site] { m_model.goTo({site.script, site.line()}); });
    }
    m_stack->commit("Step or continue to see the stack");
    listVariables();
}

void SourceLists::listVariables()
{
    const auto add = [this](const char* heading, const sim::scripted::Step::Variables& variables) {
        if (!variables.empty())
            m_variables->add({.title = heading, .tone = Row::Heading});
        for (const auto& [name, value] : variables)
            m_variables->add({.title = qformat("{} = {}", name, value)});
    };
    const int step = m_model.inspectedStep();
    if (step >= 0) {
        add("Locals", m_model.steps()[step].locals);
        add("Members", *m_model.steps()[step].members);
    }
    m_variables->commit(step >= 0 ? "No variables" : "Stop at a line to see its variables");
}

void SourceLists::listRuns()
{
    m_runsOf = m_model.cursor();
    for (const sim::scripted::LineRun& run : runsOfLine(m_model, m_runsOf)) {
        const auto machine = m_session.recording().findMachine(run.machine);
        const QString time = m_session.timeOf(run.ticks.first) +
                             (run.ticks.length() > 1 ? " to " + m_session.timeOf(run.ticks.last) : "");
        m_runs->add({.title = qs(run.count == 1 ? run.machine : fmt::format("{}, {} times", run.machine, run.count)),
                     .aside = time,
                     .mark = Row::Dot,
                     .colour = machine ? m_session.colours().ofMachine(*machine) : QColor()},
                    [this, line = m_runsOf, run] { m_model.goToRun(line, run.machine, run.ticks.first); });
    }
    m_runs->commit(m_runsOf.line > 0 ? qformat("No statement began on line {}", m_runsOf.line)
                                     : "Click a line to see when it ran");
}

void SourceLists::listBreakpoints()
{
    for (const SourceLine& line : m_model.breakpoints()) {
        const enforce::Script* script = m_model.scripts() ? m_model.scripts()->find(line.file) : nullptr;
        std::uint64_t count = 0;
        for (const sim::scripted::LineRun& run : runsOfLine(m_model, line))
            count += run.count;
        if (script)
            m_breakpoints->add({.title = qformat("{}:{}", line.file, line.line),
                                .aside = count == 0 ? "never ran" : qformat("ran {}×", count),
                                .mark = Row::Dot,
                                .colour = Theme::current().error},
                               [this, script, line] { m_model.goTo({script, line.line}); });
    }
    m_breakpoints->commit("Click a line's number to set one");
}

} // namespace walkerscope::ui
