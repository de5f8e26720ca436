#include "app/window/source/SourcePanel.h"

#include "app/window/source/DebuggerItems.h"
#include "app/window/source/SourceLists.h"
#include "app/window/source/SourceSearch.h"
#include "app/window/source/SourceView.h"
#include "inspector/analysis/text/NumberText.h"
#include "inspector/views/controls/OnScreen.h"
#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/controls/Style.h"
#include "protocol/model/Producer.h"
#include "sim/survey/Scaffold.h"

#include <QBoxLayout>
#include <QMenu>
#include <QSplitter>

namespace walkerscope::ui {

namespace {

QComboBox* narrowChoice(const char* name, const QString& title)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(title);
    box->setFocusPolicy(Qt::TabFocus);
    keepSpaceKey(*box);
    box->setMaxVisibleItems(24);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(6);
    return box;
}

QStringList itemsOfChoice(const QComboBox& box)
{
    QStringList items;
    for (int index = 0; index < box.count(); ++index)
        items.append(box.itemText(index));
    return items;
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

SourcePanel::SourcePanel(Session& session, ScriptModel& model)
    : m_session(session), m_model(model), m_commands(debuggerItems(model)),
      m_files(narrowChoice("sourceFile", "Script")), m_classes(narrowChoice("scaffoldClass", "The class to scaffold")),
      m_caption(wrappedLabel({})), m_search(new SourceSearch(model, [this] { return itemsOfChoice(*m_files); })),
      m_view(new SourceView(session)), m_lists(new SourceLists(session, model)), m_halves(new QSplitter(Qt::Vertical))
{
    setObjectName("sourcePanel");
    setFocusProxy(m_view);
    m_caption->setObjectName("sourceCaption");
    m_caption->setContentsMargins(10, 0, 10, 4);
    m_caption->setFont(Theme::font(Theme::Font::Small));
    // The script must not move under the mouse when the caption gets a second line.
    m_caption->setMinimumHeight(2 * m_caption->fontMetrics().lineSpacing() + 4);
    setMinimumWidth(340);
    m_halves->addWidget(m_view);
    m_halves->addWidget(m_lists);
    m_halves->setCollapsible(0, false);
    m_halves->setSizes({2000, 900});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(makeBar());
    column->addWidget(m_search);
    column->addWidget(m_caption);
    column->addWidget(m_halves, 1);
    addCommand(*this, "chooseScript", "Choose a script", [this] { m_files->showPopup(); });
    addActions(m_lists->actions());

    connectView();
    connect(&model, &ScriptModel::changed, this, &SourcePanel::showScripts);
    connect(&model, &ScriptModel::moved, this, &SourcePanel::showLocation);
    connect(&model, &ScriptModel::marksChanged, this, &SourcePanel::showMarks);
    connect(&model, &ScriptModel::searchWanted, this, [this] {
        emit m_session.commandWanted("showSource");
        m_search->open(m_view->textCursor().selectedText());
    });
    connect(m_files, &QComboBox::textActivated, this,
            [this](const QString& name) { m_model.goTo({m_model.scripts()->find(name.toStdString()), 1}); });
    watchOnScreen(*this, [&model](bool isShown) { model.setWatched(isShown); });
    showScripts();
}

void SourcePanel::connectView()
{
    m_view->setDescriber([this](int line, const QString& name) {
        return m_model.describeVariable(shownLine(line), name.toStdString());
    });
    connect(m_view, &SourceView::cursorMoved, this, [this](int line) { m_model.setCursor(shownLine(line)); });
    connect(m_view, &SourceView::marginClicked, this, [this](int line) {
        if (m_model.lines())
            m_model.toggleBreakpoint(shownLine(line));
    });
    connect(m_view, &SourceView::searchWanted, &m_model, &ScriptModel::searchWanted);
    connect(m_view, &SourceView::menuWanted, this, [this](QPoint globalPoint) {
        QMenu* menu = makeMenu();
        menu->addAction("Copy", m_view, &SourceView::copyText);
        menu->popup(globalPoint);
    });
    connect(m_search, &SourceSearch::closed, m_view, qOverload<>(&QWidget::setFocus));
    connect(m_search, &SourceSearch::found, this, [this](const SourceLine& line, int column, int length) {
        if (const enforce::Script* script = m_model.scripts()->find(line.file); script != m_shown)
            m_model.goTo({script, line.line});
        m_view->select(line.line, column, length);
    });
}

QWidget* SourcePanel::makeButton(const char* command, const QString& label)
{
    const MenuItem& item = *std::ranges::find_if(
        m_commands, [command](const MenuItem& at) { return at.name && std::string_view(at.name) == command; });
    QPushButton* made = panelButton(label, item.name + QString("Button"), "compact",
                                    [this, &item] { m_session.notices().attempt(item.run); });
    made->setAccessibleName(item.text);
    made->setToolTip(item.text + " (" + item.keys + ')');
    return made;
}

QMenu* SourcePanel::makeMenu()
{
    auto* menu = new QMenu(this);
    menu->setObjectName("contextMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const MenuItem& item : m_commands) {
        if (!item.name) {
            menu->addSeparator();
        } else if (item.isEnabled()) {
            QAction* action = menu->addAction(item.text + '\t' + item.keys, this,
                                              [this, &item] { m_session.notices().attempt(item.run); });
            action->setCheckable(item.isChecked != nullptr);
            action->setChecked(item.isChecked && item.isChecked());
        }
    }
    return menu;
}

QLayout* SourcePanel::makeBar()
{
    m_stepping = inRow({makeButton("continueBack", "‹ Continue"), makeButton("stepBackOver", "‹ Over"),
                        makeButton("stepInto", "Into ›"), makeButton("stepOver", "Over ›"),
                        makeButton("continue", "Continue ›")});
    const auto scaffold = [this] { emit scaffoldWanted(m_classes->currentText().toStdString()); };
    m_scaffolding = inRow({m_classes, panelButton("Scaffold…", "scaffold", "compact", scaffold)});
    m_scaffolding->addAction(addCommand(*this, "scaffoldCommand", "Scaffold the chosen class…", scaffold));
    QPushButton* more = panelButton("More", "sourceMore", "compact", [] {});
    more->setAccessibleName("More commands of the debugger");
    connect(more, &QPushButton::clicked, this,
            [this, more] { makeMenu()->popup(more->mapToGlobal(more->rect().bottomLeft())); });
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(8, 4, 8, 4);
    bar->setSpacing(3);
    bar->addWidget(m_files, 1);
    bar->addWidget(makeButton("findInSource", "Find"));
    bar->addWidget(m_stepping);
    bar->addWidget(m_scaffolding, 1);
    bar->addWidget(more);
    return bar;
}

void SourcePanel::resizeEvent(QResizeEvent*)
{
    // The menu behind More still has the commands whose buttons do not fit.
    constexpr int leastWidthForAllButtons = 490;
    for (const char* name : {"findInSourceButton", "continueBackButton", "stepBackOverButton"})
        findChild<QWidget*>(name)->setVisible(width() >= leastWidthForAllButtons);
    // The lists stand beside the script once that leaves it room for a usual line.
    constexpr int leastWidthForColumns = 760;
    const bool hasColumns = width() >= leastWidthForColumns && width() > height();
    if (hasColumns == (m_halves->orientation() == Qt::Horizontal))
        return;
    m_halves->setOrientation(hasColumns ? Qt::Horizontal : Qt::Vertical);
    m_lists->setOrientation(hasColumns ? Qt::Vertical : Qt::Horizontal);
    m_halves->setSizes({2200, 900});
    m_lists->setSizes({1000, hasColumns ? 1800 : 1000});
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
        for (const std::string& name : sim::survey::classesToScaffold(scripts->program()))
            m_classes->addItem(qs(name));
    }
    files.sort(Qt::CaseInsensitive);
    m_files->clear();
    m_files->addItems(files);
    m_classes->setCurrentText(chosen);
    m_scaffolding->setVisible(m_model.mod() && m_classes->count() > 0);
    m_scaffolding->actions().front()->setEnabled(!m_scaffolding->isHidden());
    m_stepping->setVisible(m_model.lines() != nullptr);
    m_lists->setVisible(m_model.lines() != nullptr);
    if (m_model.location().script || files.isEmpty())
        showScript(m_model.location().script);
    else
        showScript(scripts->find(files[0].toStdString()));
    showLocation();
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
    if (m_model.cursor().file != name.toStdString())
        m_model.setCursor(shownLine(1));
    if (m_files->findText(name) < 0)
        m_files->addItem(name);
    m_files->setCurrentText(name);
    for (const enforce::ClassDeclaration* declared : script->classes)
        m_classes->setCurrentText(qs(declared->name));
}

SourceLine SourcePanel::shownLine(int line) const
{
    return m_shown ? SourceLine{m_model.scripts()->nameOf(*m_shown), line} : SourceLine();
}

QString SourcePanel::caption() const
{
    if (!m_model.problem().isEmpty())
        return m_model.problem();
    if (!m_model.scripts() && producerOf(m_session.header()) == Producer::Logs)
        return "Drop your mod's folder on the window, or start with --mod FOLDER, to see the lines of a stack here.";
    if (!m_model.scripts())
        return "This run has no scripts. Open a mod's folder, or a scenario that runs one, to debug it here.";
    if (m_model.mod()) {
        const auto& lint = m_model.lint();
        return qformat("{} in {}.{}", analysis::counted(std::ssize(lint.findings), "lint finding"),
                       analysis::counted(static_cast<std::int64_t>(lint.files), "file"),
                       m_classes->count() > 0 ? " Each save in your editor checks the mod again."
                                              : " None of its classes is replicated.");
    }
    const ScriptModel::Location& location = m_model.location();
    if (m_session.machine() < 0 || !m_model.lines())
        return location.caption;
    const auto count = std::ssize(m_model.steps());
    const QString where =
        "on " + m_session.nameOf(m_session.machine()) +
        qformat(" in tick {}{}", m_session.playhead(), m_model.areStepsCut() ? ", and more that are left out" : "");
    const bool isStopped = m_model.currentStep() >= 0;
    QStringList sentences{location.caption};
    if (isStopped && m_model.currentStep() == m_model.inspectedStep() &&
        m_model.breakpoints().contains(shownLine(location.line)))
        sentences.append("Stopped at the breakpoint " + where);
    else if (isStopped && location.caption.isEmpty())
        sentences.append(qformat("Before statement {} of {} ", m_model.currentStep() + 1, count) + where);
    else if (location.caption.isEmpty())
        sentences.append(qs(count == 0 ? "Nothing" : analysis::counted(count, "statement")) + " ran " + where);
    if (!m_model.breakpoints().empty())
        sentences.append("F5 continues, and Shift+F5 goes back");
    else if (isStopped || !location.caption.isEmpty())
        sentences.append("Click a line's number to set a breakpoint");
    else
        sentences.append("Click a value in State to go to the line that wrote it");
    sentences.removeAll(QString());
    return sentences.join(". ") + '.';
}

void SourcePanel::showLocation()
{
    const ScriptModel::Location& location = m_model.location();
    if (location.script && location.script != m_shown)
        showScript(location.script);
    std::set<int> ranNow;
    if (const auto* lines = m_model.lines(); lines && lines->contains(m_shown) && m_session.machine() >= 0) {
        const std::string& machine = m_session.recording().machines()[m_session.machine()].name;
        const auto isNow = [&](const sim::scripted::LineRun& run) {
            return run.ticks.contains(m_session.playhead()) && run.machine == machine;
        };
        for (const auto& [line, runs] : lines->at(m_shown)) {
            if (std::ranges::any_of(runs, isNow))
                ranNow.insert(line);
        }
    }
    const int step = m_model.currentStep();
    const bool isStep =
        step >= 0 && m_model.steps()[step].site.script == m_shown && m_model.steps()[step].site.line() == location.line;
    m_view->mark(std::move(ranNow),
                 m_session.machine() < 0 ? QColor() : m_session.colours().ofMachine(m_session.machine()), location.line,
                 isStep);
    showMarks();
}

void SourcePanel::showMarks()
{
    const std::string file = shownLine(0).file;
    std::set<int> lines;
    for (const SourceLine& breakpoint : m_model.breakpoints()) {
        if (breakpoint.file == file)
            lines.insert(breakpoint.line);
    }
    m_view->setBreakpoints(std::move(lines));
    if (m_model.cursor().file == file)
        m_view->moveCursorTo(m_model.cursor().line);
    m_caption->setText(caption());
}

} // namespace walkerscope::ui
