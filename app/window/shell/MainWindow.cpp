#include "app/window/shell/MainWindow.h"

#include "app/window/menus/Menus.h"
#include "app/window/shell/Application.h"
#include "app/window/shell/Enlargement.h"
#include "app/window/shell/Layouts.h"
#include "app/window/source/SourcePanel.h"
#include "inspector/model/Expressions.h"
#include "inspector/model/items/WhyItems.h"
#include "inspector/views/KindViews.h"
#include "inspector/views/controls/Style.h"
#include "inspector/views/panels/NetworkPanel.h"
#include "inspector/views/panels/Panels.h"
#include "inspector/views/panels/TopBar.h"
#include "sim/scenario/Simulations.h"

#include <QCloseEvent>
#include <QCoreApplication>
#include <QDataStream>
#include <QHoverEvent>
#include <QMimeData>
#include <QScreen>
#include <QSplitter>
#include <QToolBar>
#include <QVBoxLayout>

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

std::vector<std::string> localFiles(const QMimeData& data)
{
    std::vector<std::string> paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths.push_back(url.toLocalFile().toStdString());
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(RunModel& model) : m_model(model)
{
    Session& session = model.session;
    applyStyle(Theme::current());
    if (const auto& listen = KindViewTable::ofDefaultKind().controls.listenToKeys)
        listen(session, model.playback, this);
    m_menus = new Menus(*this);
    m_viewportArea = new ViewportArea(session, m_menus->viewportMenu());
    m_timeline = new Timeline(session);
    m_findBar = new FindBar(session, m_menus->action("keepAsCheck"));
    m_live = new LivePanel(session, model.playback, scenarioActions(),
                           {m_menus->action("restart"), m_menus->action("saveScenario")});
    addSource();
    setAcceptDrops(true);
    addTopBar();
    addDocks();
    m_layouts = new Layouts(*this, m_menus->layoutMenu());
    m_menus->addPanels(findChildren<QDockWidget*>());

    connect(m_live, &LivePanel::aimingChanged, &m_viewportArea->viewport(), &Viewport::setAiming);
    connect(&m_viewportArea->viewport(), &Viewport::aimed, m_live, &LivePanel::aimAt);
    connect(&session, &Session::enlargementWanted, this, [this](const std::string& instrument, int plot) {
        if (auto* open = findChild<QWidget*>("enlargement"); open && open->isVisible())
            open->close();
        else
            new Enlargement(*this, instrument, plot);
    });
    connect(&model.comparisons, &Comparisons::alignmentWanted, m_menus->action("align"), &QAction::trigger);
    session.onChange(Session::Focus, this, [this] { sizeWhy(); });
    session.onChange(Session::Looks, this, [this] { applyStyle(Theme::current()); });
    session.onChange(Session::NewRecording, this, [this] {
        // Qt gives "[*]" in a title a meaning, unless it is doubled.
        setWindowTitle(QString(m_model.session.source().name).replace("[*]", "[*][*]") + " – Walkerscope");
        // The layout is remembered, and with it perhaps a panel on top that is of no use for this source.
        if (!m_model.session.source().link && tabifiedDockWidgets(dock("live")).contains(dock("state")))
            dock("state")->raise();
    });
    setWindowTitle("Walkerscope");

    restoreSettings();
    sizeWhy();
    m_viewportArea->viewport().setFocus();
}

void MainWindow::restoreSettings()
{
    Preferences& preferences = m_model.preferences;
    if (preferences.beginStart())
        m_viewportArea->notice().post(
            {.text = "Walkerscope did not start properly last time, so the window's layout is back at its default.",
             .isTrouble = true});
    m_settling.setSingleShot(true);
    m_settling.setInterval(1000);
    connect(&m_settling, &QTimer::timeout, this, [&preferences] { preferences.finishStart(); });
    if (!restoreGeometry(preferences.geometry()))
        resize(usualSize.boundedTo(screen()->availableSize()));
    restorePanels(preferences.docks());
    m_viewportArea->setFolded(preferences.folded());
}

void MainWindow::addTopBar()
{
    auto* top = new TopBar(m_model.session, m_model.playback, m_menus->action("bundle"));
    for (Worker* worker :
         {&m_model.outputs.worker(), &m_model.sources.worker(), &m_model.sources.profile().worker(),
          &m_model.comparisons.worker(), &m_findBar->worker(), &m_model.checks.worker(), &m_model.scripts.worker()})
        top->watch(*worker);
    QToolBar* bar = addToolBar("Transport");
    bar->setObjectName("transport");
    bar->setMovable(false);
    bar->toggleViewAction()->setVisible(false);
    bar->addWidget(top);
}

void MainWindow::addSource()
{
    QList<QAction*> stepping;
    for (const auto& [name, label] : {std::pair("stepBackOver", "‹ Over"),
                                      {"stepBackInto", "‹ Into"},
                                      {"stepInto", "Into ›"},
                                      {"stepOver", "Over ›"}}) {
        stepping << m_menus->action(name);
        stepping.last()->setProperty("label", label);
    }
    auto* panel = new SourcePanel(m_model.session, m_model.scripts, stepping);
    auto* centre = new QSplitter;
    centre->addWidget(m_viewportArea);
    centre->addWidget(panel);
    centre->setChildrenCollapsible(false);
    m_source = panel;
    m_source->hide();
    setCentralWidget(centre);
    connect(panel, &SourcePanel::scaffoldWanted, this,
            [this](const std::string& className) { askToScaffold(*this, className); });
    connect(&m_model.scripts, &ScriptModel::changed, this, [this, centre] {
        const bool isActive = m_model.scripts.isActive();
        if (std::exchange(m_hasScripts, isActive) == isActive)
            return;
        m_source->setVisible(isActive);
        centre->setSizes({centre->width() * 2 / 5, centre->width() * 3 / 5});
    });
}

void MainWindow::addDocks()
{
    Session& session = m_model.session;
    auto* lower = new QWidget;
    auto* column = new QVBoxLayout(lower);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_findBar);
    column->addWidget(m_timeline, 1);

    new Dock("Scene", makeScenePanel(session), this);
    new Dock("Findings", makeFindingsPanel(session), this);
    new Dock("Events", makeEventsPanel(session), this);
    new Dock("State", makeStatePanel(session), this);
    new Dock("Network", new NetworkPanel(session), this);
    new Dock("Live", m_live, this);
    new Dock("Why", makeWhyPanel(session), this);
    new Dock("Timeline", lower, this, Dock::Title::GripOnly);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    resetLayout();
}

Dock* MainWindow::dock(const QString& name) const
{
    return static_cast<Dock*>(findChild<QDockWidget*>(name + "Dock"));
}

void MainWindow::showDock(const QString& name)
{
    dock(name)->show();
    dock(name)->raise();
}

void MainWindow::forgetHoveredSeparator()
{
    QHoverEvent leave(QEvent::HoverLeave, QPointF(), QPointF(), QPointF());
    QCoreApplication::sendEvent(this, &leave);
}

void MainWindow::resetLayout()
{
    forgetHoveredSeparator();
    for (const auto& [name, area] : {std::pair("scene", Qt::LeftDockWidgetArea),
                                     {"findings", Qt::LeftDockWidgetArea},
                                     {"events", Qt::LeftDockWidgetArea},
                                     {"state", Qt::RightDockWidgetArea},
                                     {"network", Qt::RightDockWidgetArea},
                                     {"live", Qt::RightDockWidgetArea},
                                     {"why", Qt::RightDockWidgetArea},
                                     {"timeline", Qt::BottomDockWidgetArea}}) {
        dock(name)->setFloating(false);
        addDockWidget(area, dock(name));
        dock(name)->show();
    }
    tabifyDockWidget(dock("findings"), dock("events"));
    tabifyDockWidget(dock("state"), dock("network"));
    tabifyDockWidget(dock("network"), dock("live"));
    dock("findings")->raise();
    dock("state")->raise();

    const int lower = std::clamp(height() - 570, 170, 280);
    const int upper = height() - lower - 64;
    resizeDocks({dock("scene"), dock("state")},
                {std::clamp(width() * 15 / 100, 226, 300), std::clamp(width() * 20 / 100, 312, 400)}, Qt::Horizontal);
    resizeDocks({dock("timeline"), dock("scene"), dock("findings"), dock("state"), dock("why")},
                {lower, upper * 47 / 100, upper * 53 / 100, upper * 57 / 100, upper * 43 / 100}, Qt::Vertical);
}

void MainWindow::restorePanels(const QByteArray& state)
{
    // Qt keeps a state that is restored on a hidden, maximised window, and a second one then frees what the first uses.
    m_wantedPanels = state;
    if (isVisible())
        applyPanels(state);
}

void MainWindow::applyPanels(const QByteArray& state)
{
    forgetHoveredSeparator();
    if (!restoreState(state, Preferences::formatVersion))
        return;
    // The settings of an earlier release do not have the Network panel.
    QByteArray name;
    QDataStream stream(&name, QIODevice::WriteOnly);
    stream << dock("network")->objectName();
    if (!state.contains(name)) {
        tabifyDockWidget(dock("state"), dock("network"));
        dock("state")->raise();
    }
}

void MainWindow::sizeWhy()
{
    constexpr int hintHeight = 70;
    const bool isEmpty = !m_model.session.focusedEvent() && !m_model.session.focusedFinding();
    QWidget* list = dock("why")->widget();
    if (isEmpty == (list->maximumHeight() == hintHeight))
        return;
    list->setMaximumHeight(isEmpty ? hintHeight : QWIDGETSIZE_MAX);
    if (!isEmpty) {
        dock("why")->layout()->activate();
        resizeDocks({dock("why")}, {centralWidget()->height() * 43 / 100}, Qt::Vertical);
    }
}

void MainWindow::settle()
{
    Worker& causes = findChild<WhyItems*>()->worker();
    runUntil([&] {
        return !m_model.session.expressions().isBusy() && m_model.isIdle() && !causes.isBusy() &&
               !m_findBar->worker().isBusy();
    });
}

QPixmap MainWindow::picture()
{
    // The notice is hidden, since it may name a path.
    const bool noticeShown = !m_viewportArea->notice().isHidden();
    m_viewportArea->notice().hide();
    m_viewportArea->viewport().setAlwaysSmooth(true);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    QPixmap picture = grab();
    // Painting is what asks for the values of expressions.
    for (int round = 0; round < 3 && m_model.session.expressions().isBusy() && !m_model.session.isGrowing(); ++round) {
        runUntil([this] { return !m_model.session.expressions().isBusy(); });
        picture = grab();
    }
    m_viewportArea->viewport().setAlwaysSmooth(false);
    m_viewportArea->notice().setVisible(noticeShown);
    return picture;
}

void MainWindow::showEvent(QShowEvent*)
{
    if (std::exchange(m_laidOut, true))
        return;
    resetLayout();
    applyPanels(m_wantedPanels);
    m_settling.start();
}

void MainWindow::resizeEvent(QResizeEvent*)
{
    // The panels' sizes were saved for the maximised window, and may not have fitted the one that was shown first.
    if (m_settling.isActive() && (isMaximized() || isFullScreen()))
        QTimer::singleShot(0, this, [this] { applyPanels(m_wantedPanels); });
}

void MainWindow::closeEvent(QCloseEvent*)
{
    m_model.preferences.finishStart();
    m_layouts->remember();
    m_model.preferences.setLayout(saveGeometry(), saveState(Preferences::formatVersion), m_viewportArea->folded());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!localFiles(*event->mimeData()).empty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // A drag source that has exited delivers nothing.
    const std::vector<std::string> paths = localFiles(*event->mimeData());
    if (paths.empty())
        return;
    // With a move action, the file manager would delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_model.sources.openLater([paths] { return readInputs(paths); });
}

} // namespace walkerscope::ui
