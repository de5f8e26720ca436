#include "app/window/source/SourcePanel.h"

#include "inspector/analysis/text/NumberText.h"
#include "inspector/views/controls/Style.h"
#include "inspector/views/panels/RowView.h"
#include "sim/scripted/scenario/Scaffold.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QPushButton>
#include <QSplitter>
#include <QToolButton>
#include <QUrl>

namespace walkerscope::ui {

namespace {

constexpr std::size_t mostSourceRows = 2000;

QComboBox* narrowChoice(const char* name)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setFocusPolicy(Qt::ClickFocus);
    box->setMaxVisibleItems(24);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(10);
    return box;
}

QWidget* inRow(const QList<QWidget*>& parts)
{
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    for (QWidget* part : parts)
        layout->addWidget(part);
    return row;
}

} // namespace

/// Each row with what a click on it does.
class SourcePanel::Rows : public RowList {
public:
    explicit Rows(QObject* parent) { setParent(parent); }

    void add(Row row, std::function<void()> action = {})
    {
        if (m_next.size() < mostSourceRows)
            m_next.emplace_back(std::move(row), std::move(action));
    }
    /// Shows those that were added since the last time, or else the hint.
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

SourcePanel::SourcePanel(Session& session, ScriptModel& model, const QList<QAction*>& stepping)
    : m_session(session), m_model(model), m_files(narrowChoice("sourceFile")), m_classes(narrowChoice("scaffoldClass")),
      m_caption(plainLabel({}, "muted")), m_view(new SourceView(session)), m_tabs(new QTabWidget),
      m_stack(new Rows(this)), m_runs(new Rows(this)), m_lint(new Rows(this)), m_variables(new Rows(this))
{
    setObjectName("sourcePanel");
    m_caption->setObjectName("sourceCaption");
    m_caption->setContentsMargins(10, 0, 10, 4);
    m_caption->setWordWrap(true);
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(new RowView(session, *m_stack, RowView::Details::OneLine, "stackList"), "Stack");
    m_tabs->addTab(new RowView(session, *m_runs, RowView::Details::OneLine, "runsList"), "Runs");
    m_tabs->addTab(new RowView(session, *m_lint, RowView::Details::Wrapped, "lintList"), "Lint");
    m_variablesView = new RowView(session, *m_variables, RowView::Details::OneLine, "variablesList");
    auto* lists = new QSplitter;
    lists->addWidget(m_tabs);
    lists->addWidget(m_variablesView);
    lists->setSizes({1000, 1000});
    auto* halves = new QSplitter(Qt::Vertical);
    halves->addWidget(m_view);
    halves->addWidget(lists);
    halves->setSizes({2000, 900});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(makeBar(stepping));
    column->addWidget(m_caption);
    column->addWidget(halves, 1);

    connect(&model, &ScriptModel::changed, this, &SourcePanel::showScripts);
    connect(&model, &ScriptModel::moved, this, &SourcePanel::showPlace);
    connect(m_view, &SourceView::marginClicked, this, &SourcePanel::listRuns);
    connect(m_files, &QComboBox::textActivated, this,
            [this](const QString& name) { m_model.goTo({m_model.scripts()->find(name.toStdString()), 1}); });
}

QLayout* SourcePanel::makeBar(const QList<QAction*>& stepping)
{
    QList<QWidget*> buttons;
    for (QAction* action : stepping) {
        QPushButton* step = button(action->property("label").toString(), "", [action] { action->trigger(); });
        step->setObjectName(action->objectName() + "Button");
        step->setToolTip(action->text() + "  " + action->shortcut().toString(QKeySequence::NativeText));
        step->setStyleSheet("padding-left: 6px; padding-right: 6px;");
        buttons << step;
    }
    m_stepping = inRow(buttons);
    m_scaffolding = inRow({m_classes, button("Scaffold…", "scaffold",
                                             [this] { emit scaffoldWanted(m_classes->currentText().toStdString()); })});
    QPushButton* edit = button("Edit", "editScript", [this] {
        // A name that came in a bundle is no path.
        if (m_shown && !m_model.scripts()->folders.empty() && m_shown->path != m_model.scripts()->nameOf(*m_shown))
            QDesktopServices::openUrl(QUrl::fromLocalFile(qs(absolute(Path(m_shown->path)).string())));
    });
    edit->setToolTip("Open this script in your own editor");
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(8, 6, 8, 4);
    bar->setSpacing(6);
    bar->addWidget(m_files, 1);
    bar->addWidget(edit);
    bar->addWidget(m_stepping);
    bar->addWidget(m_scaffolding, 1);
    return bar;
}

void SourcePanel::showScripts()
{
    const sim::Scripts* scripts = m_model.scripts();
    const QString chosen = m_classes->currentText();
    QStringList files;
    m_classes->clear();
    if (scripts) {
        for (const auto& [script, origin] : scripts->program().sources()) {
            if (origin > enforce::Origin::Game)
                files << qs(scripts->nameOf(*script));
        }
        for (const std::string& name : sim::scripted::replicatedClasses(scripts->program()))
            m_classes->addItem(qs(name));
    }
    files.sort(Qt::CaseInsensitive);
    m_files->clear();
    m_files->addItems(files);
    m_classes->setCurrentText(chosen);
    m_scaffolding->setVisible(m_model.mod() && m_classes->count() > 0);
    m_stepping->setVisible(m_model.lines() != nullptr);
    m_variablesView->setVisible(m_model.lines() != nullptr);
    m_tabs->setTabVisible(0, m_model.lines() != nullptr);
    m_tabs->setTabVisible(1, m_model.lines() != nullptr);
    m_tabs->setCurrentIndex(m_model.lines() ? 0 : 2);
    m_runs->commit("Click a line's number");
    listLint();
    showScript(m_model.place().script ? m_model.place().script
               : files.isEmpty()      ? nullptr
                                      : scripts->find(files[0].toStdString()));
    showPlace();
}

void SourcePanel::showScript(const enforce::Script* script)
{
    m_shown = script;
    std::optional<std::set<int>> ran;
    if (const auto* lines = m_model.lines()) {
        ran.emplace();
        if (const auto own = lines->find(script); own != lines->end())
            std::ranges::transform(own->second, std::inserter(*ran, ran->end()),
                                   [](const auto& entry) { return entry.first; });
    }
    std::map<int, SourceView::Remark> remarks;
    for (const enforce::Finding& finding : m_model.lint().findings) {
        if (finding.script == script)
            remarks.try_emplace(script->lineOf(finding.range.begin),
                                SourceView::Remark{qs(finding.message), finding.rule->level == enforce::Rule::Error});
    }
    if (script && !script->errors.empty())
        remarks[script->lineOf(script->errors[0].range.begin)] = {qs(script->errors[0].message), true};
    m_view->showScript(script, ran, std::move(remarks));
    if (!script)
        return;
    const QString name = qs(m_model.scripts()->nameOf(*script));
    if (m_files->findText(name) < 0)
        m_files->addItem(name);
    m_files->setCurrentText(name);
    for (const enforce::ClassDeclaration* declared : script->classes)
        m_classes->setCurrentText(qs(declared->name));
}

QString SourcePanel::caption() const
{
    if (!m_model.problem().isEmpty())
        return m_model.problem();
    if (m_model.mod()) {
        const auto& lint = m_model.lint();
        return qformat("{} in {}. {}", analysis::counted(std::ssize(lint.findings), "lint finding"),
                       analysis::counted(static_cast<std::int64_t>(lint.files), "file"),
                       m_classes->count() > 0 ? "Scaffold a class to run it on a server and clients."
                                              : "No class of it is replicated.");
    }
    if (!m_model.place().caption.isEmpty() || m_session.machine() < 0)
        return m_model.place().caption;
    const auto count = std::ssize(m_model.steps());
    const std::string where =
        fmt::format("on {} in tick {}{}", m_session.nameOf(m_session.machine()).toStdString(), m_session.playhead(),
                    m_model.areStepsCut() ? ", and more that are left out" : "");
    return m_model.presentStep() >= 0
               ? qformat("Before statement {} of {} {}", m_model.presentStep() + 1, count, where)
               : qformat("{} ran {}", count == 0 ? "Nothing" : analysis::counted(count, "statement"), where);
}

void SourcePanel::showPlace()
{
    const ScriptModel::Place& place = m_model.place();
    if (place.script && place.script != m_shown)
        showScript(place.script);
    std::set<int> ranNow;
    if (const auto* lines = m_model.lines(); lines && lines->contains(m_shown) && m_session.machine() >= 0) {
        const std::string& machine = m_session.recording().machines()[m_session.machine()].name;
        for (const auto& [line, runs] : lines->at(m_shown)) {
            if (std::ranges::any_of(runs, [&](const auto& run) {
                    return run.ticks.contains(m_session.playhead()) && run.machine == machine;
                }))
                ranNow.insert(line);
        }
    }
    const int step = m_model.presentStep();
    const bool isStep =
        step >= 0 && m_model.steps()[step].site.script == m_shown && m_model.steps()[step].site.line() == place.line;
    m_view->mark(std::move(ranNow),
                 m_session.machine() < 0 ? QColor() : m_session.colours().ofMachine(m_session.machine()), place.line,
                 isStep);
    m_caption->setText(caption());

    // The frame that is looked at need not be the innermost.
    int lookedAt = step;
    for (int at = step; at >= 0; at = m_model.steps()[at].caller) {
        const enforce::Site site = m_model.steps()[at].site;
        const bool isLookedAt = site.script == place.script && site.line() == place.line && (at == step || !isStep);
        lookedAt = isLookedAt ? at : lookedAt;
        m_stack->add({.title = qs(m_model.steps()[at].function),
                      .aside = qs(m_model.scripts()->positionOf(site)),
                      .current = isLookedAt},
                     [this, site] { m_model.goTo({site.script, site.line()}); });
    }
    m_stack->commit("Step to see the stack");
    listStep(lookedAt);
}

void SourcePanel::listStep(int step)
{
    const auto add = [this](const char* heading, const sim::scripted::Step::Variables& variables) {
        if (!variables.empty())
            m_variables->add({.title = heading, .tone = Row::Heading});
        for (const auto& [name, value] : variables)
            m_variables->add({.title = qformat("{} = {}", name, value)});
    };
    if (step >= 0) {
        add("Locals", m_model.steps()[step].locals);
        add("Members", *m_model.steps()[step].members);
    }
    m_variables->commit({});
}

void SourcePanel::listRuns(int line)
{
    const auto* lines = m_model.lines();
    if (!lines || !m_shown)
        return;
    const bool hasRun = lines->contains(m_shown) && lines->at(m_shown).contains(line);
    for (const sim::scripted::LineRun& run :
         hasRun ? std::span(lines->at(m_shown).at(line)) : std::span<const sim::scripted::LineRun>()) {
        const auto machine = m_session.recording().findMachine(run.machine);
        const QString time = m_session.timeOf(run.ticks.first) +
                             (run.ticks.length() > 1 ? " to " + m_session.timeOf(run.ticks.last) : "");
        m_runs->add(
            {.title = qs(run.count == 1 ? run.machine : fmt::format("{}, {} times", run.machine, run.count)),
             .aside = time,
             .mark = Row::Dot,
             .colour = machine ? m_session.colours().ofMachine(*machine) : QColor()},
            [this, script = m_shown, line, run] { m_model.goToRun(*script, line, run.machine, run.ticks.first); });
    }
    m_runs->commit(qformat("No statement began on line {}", line));
    m_tabs->setCurrentIndex(1);
    m_model.goTo({m_shown, line});
}

void SourcePanel::listLint()
{
    const auto add = [this](const enforce::Script* script, enforce::SourceRange range, std::string_view title,
                            const std::string& detail, bool isError) {
        m_lint->add({qs(title), qs(m_model.scripts()->positionOf({script, range.begin})), qs(detail),
                     isError ? Row::Error : Row::Warning},
                    [this, script, range] { m_model.goTo({script, script->lineOf(range.begin)}); });
    };
    for (const enforce::Finding& finding : m_model.lint().findings)
        add(finding.script, finding.range, finding.rule->name, finding.message + "; " + finding.help,
            finding.rule->level == enforce::Rule::Error);
    for (const auto& [script, error] : m_model.lint().unparsed)
        add(script, error.range, "cannot be read", error.message, true);
    m_lint->commit(m_model.scripts() ? "No lint findings" : "No scripts are loaded");
}

} // namespace walkerscope::ui
