#include "app/window/shell/RunTab.h"

#include "app/window/menus/Menus.h"
#include "app/window/model/RecentRuns.h"
#include "app/window/proof/HuntPanel.h"
#include "app/window/proof/ModCheckPanel.h"
#include "app/window/proof/VerifyPanel.h"
#include "app/window/shell/Application.h"
#include "app/window/shell/ComparisonBar.h"
#include "app/window/shell/Enlargement.h"
#include "app/window/shell/InstrumentPanel.h"
#include "app/window/shell/MainWindow.h"
#include "app/window/source/SourcePanel.h"
#include "app/window/source/TestPanel.h"
#include "inspector/views/KindViews.h"
#include "inspector/views/controls/Style.h"
#include "inspector/views/panels/NetworkPanel.h"
#include "inspector/views/panels/Panels.h"
#include "inspector/views/panels/TopBar.h"
#include "sim/scenario/Simulations.h"

#include <QCoreApplication>
#include <QHideEvent>

namespace walkerscope::ui {

namespace {

std::vector<ActionInfo> scenarioActions()
{
    std::vector<ActionInfo> actions;
    for (const bool withScripts : {false, true}) {
        for (const sim::VerbInfo& verb : sim::verbs(withScripts))
            actions.push_back({verb.name, verb.required, verb.optional, withScripts});
    }
    return actions;
}

QWidget* stacked(QWidget* bar, QWidget* body)
{
    auto* both = new QWidget;
    auto* column = new QVBoxLayout(both);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(bar);
    column->addWidget(body, 1);
    return both;
}

} // namespace

RunTab::RunTab(MainWindow& window, const Path& cache, Renderer& renderer, QWidget* parent)
    : QWidget(parent), m_window(window), m_model(window.preferences(), cache), m_menus(new Menus(window, *this)),
      m_panels(new PanelArea), m_viewportArea(new ViewportArea(session(), renderer, m_menus->viewportMenu())),
      m_timeline(new Timeline(session())), m_findBar(new FindBar(session(), m_menus->action("keepAsCheck"))),
      m_live(new LivePanel(session(), m_model.playback, scenarioActions(),
                           {m_menus->action("restart"), m_menus->action("saveScenario")})),
      m_layouts(new Layouts(m_model, *m_panels, addPanels(), this)), m_notice(new Banner("notice", this))
{
    setObjectName("runTab");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeTopBar());
    column->addWidget(new ComparisonBar(session()));
    column->addWidget(m_panels, 1);
    if (const auto& listen = KindViewTable::ofDefaultKind().controls.listenToKeys)
        listen(session(), m_model.playback, this);
    m_viewportArea->setFolded(m_model.preferences.folded());
    m_viewportArea->setPlaces(m_model.preferences.moved());
    setFocusProxy(&m_viewportArea->viewport());
    connectViews();
    connectNotices();
    followPanels();
    m_menus->start();
}

RunTab::~RunTab()
{
    // The views must go before the model, which is a member.
    session().disconnect();
    m_viewportArea->removeEventFilter(this);
    m_panels->disconnect(this);
    m_panels->disconnect(m_layouts);
    while (!children().isEmpty())
        delete children().last();
}

QStringList RunTab::addPanels()
{
    auto* source = new SourcePanel(session(), m_model.scripts);
    auto* plots = new Timeline(session());
    plots->setObjectName("plots");
    plots->setAccessibleName("Plots");
    plots->setContent(Timeline::Content::Plots);
    connect(source, &SourcePanel::scaffoldWanted, this,
            [this](const std::string& className) { askToScaffold(*this, className); });
    auto* hunt = new HuntPanel(session(), m_model.hunts);
    connect(hunt, &HuntPanel::caseChosen, &m_window, &MainWindow::openPath);

    m_panels->addPanel("viewport", "Viewport", m_viewportArea, Dock::Title::GripOnly);
    m_panels->addPanel("scene", "Scene", makeScenePanel(session()));
    m_panels->addPanel("findings", "Findings", makeFindingsPanel(session()));
    m_panels->addPanel("events", "Events", makeEventsPanel(session()));
    m_panels->addPanel("bookmarks", "Bookmarks", makeBookmarksPanel(session()));
    m_panels->addPanel("state", "State", makeStatePanel(session()));
    m_panels->addPanel("secondState", "Second State", makeStatePanel(session(), StatePanel::Second));
    m_panels->addPanel("why", "Why", makeWhyPanel(session()));
    m_panels->addPanel("network", "Network", new NetworkPanel(session()));
    m_panels->addPanel("live", "Live", m_live);
    m_panels->addPanel("timeline", "Timeline", stacked(m_findBar, m_timeline), Dock::Title::GripOnly);
    m_panels->addPanel("plots", "Plots", plots);
    m_panels->addPanel("source", "Source", source);
    m_panels->addPanel("tests", "Tests", new TestPanel(session(), m_model.tests));
    m_panels->addPanel("hunt", "Hunt", hunt);
    m_panels->addPanel("modHunt", "Hunt in the mod", new ModCheckPanel(session(), m_model.modCheck));
    m_panels->addPanel("verify", "Bug report", new VerifyPanel(session(), m_model.proofs));
    // This comes before the layouts hear of a recording, so that they find the panels of the game's own instruments.
    session().onChange(Session::NewRecording | Session::Selection, this,
                       [this] { m_layouts->addInstruments(addInstrumentPanels()); });
    return addInstrumentPanels();
}

QStringList RunTab::addInstrumentPanels()
{
    QStringList added;
    for (const std::string& name : instrumentNames(session())) {
        if (m_panels->dock(qs(name)))
            continue;
        auto* panel = new InstrumentPanel(session(), name);
        m_panels->addPanel(qs(name), panel->accessibleName(), panel);
        added << qs(name);
    }
    return added;
}

QWidget* RunTab::makeTopBar()
{
    const auto command = [this](const char* name, const QString& text, const char* role = "") {
        return commandButton(m_menus->action(name), text, role);
    };
    QToolButton* layout = menuButton("layoutButton", {}, m_menus->layoutMenu());
    const auto nameLayout = [this, layout] {
        layout->setText("Layout: " + (m_layouts->task().isEmpty() ? "your own" : m_layouts->task()) + " ▾");
    };
    connect(m_layouts, &Layouts::changed, layout, nameLayout);
    nameLayout();
    const QList<QWidget*> forRuns{menuButton("compareButton", "Compare ▾", m_menus->compareMenu()),
                                  command("hunt", "Hunt for bugs…"), command("tryFix", "Try a fix…"),
                                  command("bundle", "Export bug report…", "primary")};
    session().onChange(Session::NewRecording, this, [this, forRuns] {
        for (QWidget* button : forRuns)
            button->setVisible(!session().source().isMod);
    });
    return new TopBar(session(), m_model.playback, {command("goBack", "←"), command("goForward", "→"), layout},
                      forRuns);
}

void RunTab::connectViews()
{
    Session& shown = session();
    connect(m_live, &LivePanel::aimingChanged, &m_viewportArea->viewport(), &Viewport::setAiming);
    connect(&m_viewportArea->viewport(), &Viewport::aimed, m_live, &LivePanel::aimAt);
    connect(m_panels, &PanelArea::panelsChanged, this, &RunTab::followPanels);
    connect(m_viewportArea, &ViewportArea::dockingWanted, m_layouts, &Layouts::togglePanel);
    connect(&shown, &Session::commandWanted, m_menus, &Menus::run);
    connect(&shown, &Session::sourceWanted, this, [this] { m_layouts->reveal("source"); });
    connect(&m_model.tests, &TestModel::started, this, [this] { m_layouts->reveal("tests"); });
    connect(&m_model.modCheck, &ModCheckModel::started, this, [this] { m_layouts->reveal("modHunt"); });
    connect(&m_model.modCheck, &ModCheckModel::caseWanted, this, [this](const FoundBug& found) {
        m_window.openLater([found] {
            ScenarioInput input = readScenarioInput(findScenario(found.scenario.string()));
            input.found = found;
            return input;
        });
    });
    connect(&m_model.tests, &TestModel::runWanted, this,
            [this](const ScenarioSource& test) { m_window.openLater([test] { return readScenarioInput(test); }); });
    connect(&shown, &Session::valuePicked, this, [this] {
        if (m_model.scripts.lines())
            m_layouts->reveal("source");
    });
    connect(&shown, &Session::edited, this, [this](const ViewState& before) {
        if (session().view().plots.size() > before.plots.size() && !m_panels->dock("plots")->isHidden())
            m_layouts->reveal("plots");
    });
    connect(&shown, &Session::instrumentWanted, this, [this](const std::string& instrument) {
        // An instrument does not push the viewport out of sight.
        Dock* dock = m_panels->dock(qs(instrument));
        if (dock && !dock->isHidden() && !m_panels->tabifiedDockWidgets(dock).contains(m_panels->dock("viewport")))
            m_layouts->reveal(dock->name());
    });
    connect(&shown, &Session::enlargementWanted, this, [this](const std::string& instrument, int plot) {
        if (auto* open = findChild<QWidget*>("enlargement"); open && open->isVisible())
            open->close();
        else
            new Enlargement(*this, instrument, plot);
    });
    shown.onChange(Session::Looks, this, [] { applyStyle(Theme::current()); });
    shown.onChange(Session::Findings, this, [this] {
        const std::size_t count = session().verdict().findings.size() + session().lintFindings().size();
        m_panels->dock("findings")->setWindowTitle(count == 0 ? "Findings" : qformat("Findings {}", count));
    });
    shown.onChange(Session::NewRecording, this, [this] {
        // The layout is remembered, and with it perhaps a panel on top that is of no use for this source.
        Dock* state = m_panels->dock("state");
        if (!session().source().link && m_panels->dock("live")->isInFront() &&
            m_panels->tabifiedDockWidgets(m_panels->dock("live")).contains(state))
            m_layouts->reveal("state");
    });
}

void RunTab::connectNotices()
{
    connect(&session().notices(), &Notices::posted, this, [this](const Notice& notice) {
        m_notice->post(notice);
        placeNotice();
    });
    connect(&session().notices(), &Notices::withdrawn, this, [this](const QString& text) {
        if (m_notice->text().endsWith(text))
            m_notice->hide();
    });
    session().onChange(Session::NewRecording, this, [this] {
        // A live source opens twice: empty, and again with its first frames.
        if (!session().source().link || session().source().file.empty())
            m_notice->hide();
    });
    m_viewportArea->installEventFilter(this);
    connect(m_panels, &PanelArea::resized, this, &RunTab::placeNotice);
}

void RunTab::followPanels()
{
    const Arrangement arrangement = m_panels->arrangement();
    QStringList docked = m_panels->panelNames();
    docked.removeIf([&arrangement](const QString& name) { return !arrangement.has(name); });
    m_viewportArea->setDocked(docked);
    m_timeline->setContent(arrangement.has("plots") ? Timeline::Content::Lanes : Timeline::Content::LanesAndPlots);
    placeNotice();
}

void RunTab::placeNotice()
{
    if (m_notice->isHidden())
        return;
    const Dock* viewport = m_panels->dock("viewport");
    const bool liesOverViewport = viewport->isInFront() && !viewport->isFloating() && viewport->width() > width() / 3;
    m_notice->placeIn(liesOverViewport ? m_viewportArea->opening().translated(m_viewportArea->mapTo(this, QPoint()))
                                       : rect().adjusted(0, 0, 0, -height() / 5));
}

bool RunTab::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize && !m_notice->isHidden())
        QMetaObject::invokeMethod(this, &RunTab::placeNotice, Qt::QueuedConnection);
    return false;
}

void RunTab::showEvent(QShowEvent*)
{
    m_model.sources.fileWatch().setPaused(false);
    m_model.modCheck.setShown(true);
}

void RunTab::hideEvent(QHideEvent* event)
{
    if (event->spontaneous())
        return;
    m_model.sources.fileWatch().setPaused(true);
    m_model.modCheck.setShown(false);
    if (!m_model.playback.followsLive())
        m_model.playback.stop();
}

void RunTab::remember()
{
    m_layouts->rememberFile();
    rememberRun(m_model);
    if (isVisible()) {
        m_model.preferences.setFolded(m_viewportArea->folded());
        m_model.preferences.setMoved(m_viewportArea->places());
    }
}

void RunTab::settle()
{
    runUntil([this, patience = QDeadlineTimer(RunModel::usualPatience)] { return m_model.isIdle(patience); });
}

QPixmap RunTab::picture(QWidget& area)
{
    // The notice is hidden, since it may name a path.
    const bool isNoticeShown = !m_notice->isHidden();
    m_notice->hide();
    m_viewportArea->viewport().setAlwaysSmooth(true);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    QPixmap picture = area.grab();
    // Painting is what asks for the values of expressions.
    const Expressions& expressions = session().expressions();
    for (int round = 0; round < 3 && expressions.isBusy() && !session().isGrowing(); ++round) {
        runUntil([&expressions] { return !expressions.isBusy(); });
        picture = area.grab();
    }
    m_viewportArea->viewport().setAlwaysSmooth(false);
    m_notice->setVisible(isNoticeShown);
    return picture;
}

} // namespace walkerscope::ui
