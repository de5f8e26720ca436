#include "app/window/shell/MainWindow.h"

#include "app/window/menus/Menus.h"
#include "app/window/model/RecentRuns.h"
#include "app/window/shell/Application.h"
#include "app/window/shell/DropHint.h"
#include "app/window/shell/PageTabs.h"
#include "app/window/start/HelpPage.h"
#include "app/window/start/StartPage.h"
#include "inspector/views/controls/Style.h"
#include "inspector/views/controls/WorkIndicator.h"
#include "inspector/views/panels/TopBar.h"

#include <QApplication>
#include <QCloseEvent>
#include <QScopeGuard>
#include <QScreen>
#include <QStackedWidget>

namespace walkerscope::ui {

namespace {

/// Returns whether the focused control needs a key that is otherwise a shortcut for playback.
bool focusNeedsKey(const QKeyEvent& event)
{
    const QWidget* focused = QApplication::focusWidget();
    if (!focused || event.modifiers() != Qt::NoModifier)
        return false;
    if (event.key() == Qt::Key_Space)
        return focused->inherits("QAbstractButton") || focused->inherits("QComboBox");
    return (event.key() == Qt::Key_Left || event.key() == Qt::Key_Right) && focused->inherits("QTabBar");
}

bool isLookingBack(const RunModel& model)
{
    return !model.playback.followsLive() && model.session.playhead() < model.session.recording().ticks().last;
}

} // namespace

MainWindow::MainWindow(const Path& settings, const Path& cache)
    : m_preferences(settings), m_cache(cache), m_pages(new QStackedWidget), m_menuBars(new QStackedWidget),
      m_tabs(new PageTabs), m_work(new WorkIndicator), m_notice(new Banner("windowNotice", this))
{
    if (m_preferences.remembers())
        Theme::setCurrent(m_preferences.theme());
    applyStyle(Theme::current());
    setCentralWidget(m_pages);
    setMenuWidget(makeHeader());
    m_menus = new Menus(*this);
    m_menuBars->addWidget(m_menus->bar());
    m_start = new StartPage(*this, *m_menus);
    m_pages->addWidget(m_start);
    m_tabs->addPage(m_start, "Start", false);

    connect(new DropHint(this, m_pages), &DropHint::dropped, this,
            [this](const std::vector<std::string>& paths) { openLater([paths] { return readInputs(paths); }); });
    connect(m_tabs, &PageTabs::currentChanged, this, &MainWindow::followCurrentPage);
    connect(m_tabs, &PageTabs::closeWanted, this, &MainWindow::closePage);
    connect(m_tabs, &PageTabs::menuWanted, this, &MainWindow::showTabMenu);
    connect(&m_opener, &Worker::failed, this, [this](const QString& message) { notices().complain(message); });
    connect(&m_notices, &Notices::posted, this, [this](const Notice& notice) {
        m_notice->post(notice);
        m_notice->placeIn(rect());
    });
    followCurrentPage();
    restoreSettings();
}

MainWindow::~MainWindow()
{
    // While the window is shown, deleting one page would show the next.
    hide();
    m_tabs->disconnect(this);
    m_work->watch({});
    // The pages use members of this class.
    qDeleteAll(m_pages->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* MainWindow::makeHeader()
{
    QToolButton* add = toolButton("+", "flat");
    add->setObjectName("newTab");
    add->setAccessibleName("Open something in a new tab");
    add->setToolTip(add->accessibleName());
    connect(add, &QToolButton::clicked, this, &MainWindow::showStart);
    m_menuBars->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    auto* header = new QWidget;
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(m_menuBars);
    row->addSpacing(16);
    row->addWidget(m_tabs);
    row->addWidget(add);
    row->addStretch(1);
    row->addWidget(m_work);
    return header;
}

void MainWindow::restoreSettings()
{
    if (m_preferences.beginStart()) {
        QTimer::singleShot(0, this, [this] {
            notices().complain(
                "Walkerscope did not start properly last time, so the window's layout is back at its default.");
        });
    }
    QTimer::singleShot(1000, this, [this] { m_preferences.finishStart(); });
    // The window manager's frame must fit the screen too.
    constexpr QSize frame(16, 44);
    if (!restoreGeometry(m_preferences.geometry()))
        resize(usualSize.boundedTo(screen()->availableSize() - frame));
}

Notices& MainWindow::notices()
{
    return currentTab() ? currentTab()->session().notices() : m_notices;
}

void MainWindow::setTheme(const Theme& theme)
{
    Theme::setCurrent(theme);
    applyStyle(theme);
    m_preferences.setTheme(theme);
    for (RunTab* tab : tabs())
        tab->session().restyle();
}

std::vector<RunTab*> MainWindow::tabs() const
{
    std::vector<RunTab*> all;
    for (int index = 0; index < m_tabs->count(); ++index) {
        if (auto* tab = qobject_cast<RunTab*>(m_tabs->pageAt(index)))
            all.push_back(tab);
    }
    return all;
}

QWidget* MainWindow::currentPage() const
{
    return m_tabs->pageAt(m_tabs->currentIndex());
}

RunTab* MainWindow::currentTab() const
{
    return qobject_cast<RunTab*>(currentPage());
}

RunTab& MainWindow::addTab()
{
    RunTab* tab = m_spareTab ? std::exchange(m_spareTab, nullptr) : new RunTab(*this, m_cache, m_renderer, m_pages);
    m_pages->addWidget(tab);
    m_menuBars->addWidget(tab->menus().bar());
    m_tabs->addPage(tab, {}, true);
    connectTab(*tab);
    describeTab(*tab);
    return *tab;
}

void MainWindow::connectTab(RunTab& tab)
{
    RunModel& model = tab.model();
    model.session.onChange(Session::NewRecording | Session::Link | Session::Looks, &tab,
                           [this, &tab] { describeTab(tab); });
    connect(&model.comparisons, &Comparisons::runReady, this, [this](FileInput& input, const QString& label) {
        const ViewState view = currentTab() ? currentTab()->session().view() : input.view;
        RunTab& opened = addTab();
        opened.layouts().suggestTask(tasks::tuning);
        input.view = view;
        input.view.setNotes({});
        opened.model().sources.show(std::move(input), label);
        showPage(&opened);
    });
    connect(&model.sources, &SourceOpener::aboutToRestart, this, [this, &model] {
        if (!isLookingBack(model))
            return;
        RunTab& next = addTab();
        model.sources.handOverLiveSource(next.model().sources);
        model.session.notices().post({.text = "A new run has begun, in a tab of its own.",
                                      .offer = "Go to it",
                                      .accept = [this, page = QPointer<QWidget>(&next)] { showPage(page); }});
    });
    // A tab in which nothing could be opened is closed again.
    Worker& opener = model.sources.worker();
    connect(&opener, &Worker::failed, &tab, [this, &tab](const QString& message) {
        if (!tab.model().sources.isEmpty())
            return;
        closePage(&tab);
        notices().complain(message);
    });
    connect(
        &opener, &Worker::changed, &tab,
        [this, &tab] {
            if (tab.model().sources.isEmpty())
                closePage(&tab);
        },
        Qt::QueuedConnection);
}

void MainWindow::describeTab(RunTab& tab)
{
    const Source& source = tab.session().source();
    const QString name = source.name.isEmpty() ? "New tab" : source.name;
    const bool isLive = tab.session().isGrowing();
    m_tabs->describe(&tab, isLive ? "Live · " + name : name, source.link ? colourOfLink(source.link) : QColor(),
                     source.file.empty() ? name : name + '\n' + qs(source.file.string()));
    // Qt gives "[*]" in a title a meaning, unless it is doubled.
    if (currentTab() == &tab)
        setWindowTitle(QString(name).replace("[*]", "[*][*]") + " – Walkerscope");
}

void MainWindow::showPage(QWidget* page)
{
    m_tabs->setCurrentIndex(m_tabs->indexOf(page));
}

void MainWindow::showNeighbour(int step)
{
    m_tabs->setCurrentIndex((m_tabs->currentIndex() + step + m_tabs->count()) % m_tabs->count());
}

void MainWindow::followCurrentPage()
{
    RunTab* tab = currentTab();
    Menus& menus = tab ? tab->menus() : *m_menus;
    const bool keepsFocus = m_tabs->hasFocus();
    m_notice->hide();
    m_pages->setCurrentWidget(currentPage());
    m_menuBars->setCurrentWidget(menus.bar());
    menus.refresh();
    m_work->watch(tab ? QList{&m_activity, &tab->session().activity()} : QList{&m_activity});
    if (tab)
        describeTab(*tab);
    else
        setWindowTitle("Walkerscope");
    (keepsFocus ? m_tabs : currentPage())->setFocus();
}

void MainWindow::showTabMenu(QWidget* page, QPoint globalPoint)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (auto* other = qobject_cast<RunTab*>(page); other && currentTab() && other != currentTab()) {
        menu->addAction("Compare the current tab with this one", other,
                        [this, other] {
                            if (currentTab())
                                currentTab()->model().comparisons.compareWith(other->session());
                        })
            ->setEnabled(other->session().machine() >= 0 && currentTab()->session().machine() >= 0);
    }
    menu->addAction("Close", page, [this, page] { closePage(page); })->setEnabled(page != m_start);
    menu->popup(globalPoint);
}

void MainWindow::showHelp(const QString& page)
{
    if (!m_help) {
        m_help = new HelpPage(m_activity);
        m_pages->addWidget(m_help);
        m_tabs->addPage(m_help, "Manual", true);
    }
    showPage(m_help);
    m_help->open(page);
}

void MainWindow::closePage(QWidget* page)
{
    if (page == m_start || m_tabs->indexOf(page) < 0)
        return;
    auto* tab = qobject_cast<RunTab*>(page);
    if (tab)
        tab->remember();
    else
        m_help = nullptr;
    m_tabs->removeTab(m_tabs->indexOf(page));
    if (!tab || !tab->model().outputs.worker().isBusy())
        return page->deleteLater();
    Worker& writer = tab->model().outputs.worker();
    connect(&tab->session().notices(), &Notices::posted, this,
            [this](const Notice& notice) { notices().post(notice); });
    connect(&writer, &Worker::changed, tab, [tab, &writer] {
        if (!writer.isBusy())
            tab->deleteLater();
    });
}

RunTab* MainWindow::tabFor(const Input& input) const
{
    RunTab* current = currentTab();
    if (current && (current->model().sources.isEmpty() || std::holds_alternative<ProfileInput>(input)))
        return current;
    const auto* mod = std::get_if<ModInput>(&input);
    if (current && mod && !mod->runsTests && current->model().sources.lacksScripts())
        return current;
    return nullptr;
}

RunTab& MainWindow::open(Input input)
{
    if (const auto* file = std::get_if<FileInput>(&input); file && file->profile.empty()) {
        for (RunTab* tab : tabs()) {
            if (tab->model().sources.fileWatch().watches(file->path, file->stamp)) {
                showPage(tab);
                return *tab;
            }
        }
    }
    RunTab* existing = tabFor(input);
    RunTab& tab = existing ? *existing : addTab();
    try {
        tab.model().sources.open(std::move(input));
    } catch (const Error&) {
        if (!existing)
            closePage(&tab);
        throw;
    }
    showPage(&tab);
    return tab;
}

void MainWindow::openLater(const std::function<Input()>& read)
{
    m_opener.start("Opening", [this, read](const Progress&) {
        return [this, input = std::make_shared<Input>(read())] {
            // Building a tab and showing it are separate events, as together they would block the window for too long.
            if (!m_spareTab && !tabFor(*input)) {
                m_spareTab = new RunTab(*this, m_cache, m_renderer, m_pages);
                m_spareTab->ensurePolished();
            }
            m_opener.start("Opening", [this, input](const Progress&) {
                return [this, input] {
                    const auto dropSpare = qScopeGuard([this] { delete std::exchange(m_spareTab, nullptr); });
                    open(std::move(*input));
                };
            });
        };
    });
}

void MainWindow::openPath(const Path& path)
{
    openLater([path] { return readInput(path.string()); });
}

void MainWindow::offerAbandoned()
{
    m_abandonedSearch.start({}, [this, offered = m_preferences.offered()](const Progress&) {
        return [this, path = findAbandonedRun(m_cache, offered)] {
            if (!path)
                return;
            m_preferences.addOffered(*path);
            notices().post({.text = qformat("Walkerscope did not close properly while it was recording {}. All but the "
                                            "last moments are there.",
                                            path->filename().string()),
                            .offer = "Open that recording",
                            .accept = [this, path] { openPath(*path); }});
        };
    });
}

bool MainWindow::isWriting() const
{
    return std::ranges::any_of(m_pages->findChildren<RunTab*>(Qt::FindDirectChildrenOnly),
                               [](RunTab* tab) { return tab->model().outputs.worker().isBusy(); });
}

void MainWindow::settle()
{
    const QDeadlineTimer patience(RunModel::usualPatience);
    runUntil([&] {
        return !m_activity.isBusy() && !isWriting() &&
               std::ranges::all_of(tabs(), [&](RunTab* tab) { return tab->model().isIdle(patience); });
    });
}

QPixmap MainWindow::picture()
{
    return currentTab() ? currentTab()->picture(*this) : grab();
}

bool MainWindow::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && focusNeedsKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::Resize && !m_notice->isHidden())
        m_notice->placeIn(rect());
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent*)
{
    m_preferences.finishStart();
    for (RunTab* tab : tabs())
        tab->remember();
    m_preferences.setGeometry(saveGeometry());
}

} // namespace walkerscope::ui
