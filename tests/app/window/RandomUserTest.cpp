// A seeded random user, under a real window manager. WALKERSCOPE_ACTIONS and WALKERSCOPE_SEED give a longer or another
// session, and WALKERSCOPE_TRACE=1 prints each action before it is done.

#include "app/window/menus/Menus.h"
#include "inspector/analysis/checks/CheckRunner.h"
#include "tests/support/Main.h"
#include "tests/support/MechMod.h"
#include "tests/support/ScriptRun.h"
#include "tests/support/TestRun.h"
#include "tests/support/TestWindow.h"
#include "tests/support/WindowManager.h"

#include <QDesktopServices>
#include <QDir>
#include <QDockWidget>
#include <QDrag>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QProgressDialog>
#include <QScopeGuard>

#include <iostream>
#include <random>

namespace walkerscope::test::randomUserTest {
namespace {

class RandomUser {
public:
    explicit RandomUser(unsigned seed) : m_random(seed)
    {
        const TestFolder& folder = m_user.folder();
        writeMechMod(folder);
        copyExampleMod(folder);
        folder.run({"run", "collapse-side", "-o", "collapse.wrec"});
        folder.run({"run", "shield-hits", "-o", "shield.wrec"});
        folder.run({"bundle", "collapse.wrec", "--finding", "1", "-o", "collapse.zip"});
        folder.write("tap.toml", folder.run({"scenarios", "double-tap"}).out);
        folder.write("cut.wrec", folder.read("shield.wrec").first(20'000));
        folder.write("empty.wrec", "");
        recordBallGame(folder, "ball.wrec");
        std::tie(m_server, m_address) = folder.serve({"tour"});
        open("collapse.wrec");
        // A drag and a button's menu have event loops of their own, in which the next action would never come.
        QObject::connect(&m_menuTimer, &QTimer::timeout, [this] {
            QDrag::cancel();
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            if (!menu || menu->actions().isEmpty())
                return;
            menu->setActiveAction(anyOf(menu->actions()));
            QTest::keyClick(menu, below(3) == 0 ? Qt::Key_Escape : Qt::Key_Return);
        });
        m_menuTimer.start(50);
    }

    const TestFolder& folder() const { return m_user.folder(); }
    const std::map<QString, int>& counts() const { return m_counts; }

    void act()
    {
        using Action = void (RandomUser::*)();
        static const std::vector<std::tuple<const char*, int, Action>> actions{
            {"click", 22, &RandomUser::click},        {"drag", 10, &RandomUser::drag},
            {"wheel", 5, &RandomUser::wheel},         {"key", 20, &RandomUser::pressKey},
            {"type", 6, &RandomUser::type},           {"command", 14, &RandomUser::runCommand},
            {"drop", 4, &RandomUser::drop},           {"dock", 5, &RandomUser::dock},
            {"window", 3, &RandomUser::changeWindow}, {"wait", 3, &RandomUser::waitAndCompare},
            {"restart", 2, &RandomUser::restart},     {"menu", 6, &RandomUser::openContextMenu}};
        if (!m_user.window().isVisible()) {
            restart();
        } else if (!answerDialog()) {
            int draw = below(100);
            const auto& [name, weight, action] =
                *std::ranges::find_if(actions, [&](const auto& entry) { return (draw -= std::get<1>(entry)) < 0; });
            ++m_counts[name];
            trace(name);
            (this->*action)();
        }
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        for (ui::RunTab* tab : m_user.window().tabs()) {
            const TickRange ticks = tab->session().recording().ticks();
            if (!ticks.empty() && !ticks.contains(tab->session().playhead()))
                throw Error("the playhead has left the recording");
        }
        // Every live tab costs time.
        if (constexpr std::size_t mostTabs = 4; m_user.window().tabs().size() > mostTabs)
            m_user.window().closePage(anyOf(m_user.window().tabs()));
    }

private:
    int below(qsizetype count) { return static_cast<int>(m_random() % std::max<qsizetype>(count, 1)); }
    template <typename List>
    typename List::value_type anyOf(const List& list)
    {
        return list[below(std::ssize(list))];
    }
    static void trace(const QString& text)
    {
        // Qt Test drops all messages after the 2,000th.
        if (qEnvironmentVariableIsSet("WALKERSCOPE_TRACE"))
            std::cerr << text.toStdString() << '\n';
    }

    QWidget* top()
    {
        if (QWidget* popup = QApplication::activePopupWidget())
            return popup;
        return QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &m_user.window();
    }

    /// Returns a visible widget of the topmost window, and a point on it in that window's coordinates.
    std::pair<QWindow*, QPoint> anyPoint()
    {
        QList<QWidget*> widgets = top()->findChildren<QWidget*>();
        widgets.removeIf([](const QWidget* widget) { return widget->visibleRegion().isEmpty(); });
        const QWidget* widget = widgets.isEmpty() || below(4) == 0 ? top() : anyOf(widgets);
        trace(QString("  on %1 %2").arg(widget->metaObject()->className(), widget->objectName()));
        return {widget->window()->windowHandle(),
                widget->mapTo(widget->window(), QPoint(below(widget->width()), below(widget->height())))};
    }

    /// Random input must reach no file outside the test's folder, and no address but that of its own server.
    bool answerDialog()
    {
        QWidget* modal = QApplication::activeModalWidget();
        if (auto* video = m_user.window().findChild<QProgressDialog*>())
            emit video->canceled();
        if (auto* files = qobject_cast<QFileDialog*>(modal)) {
            const QString name =
                files->acceptMode() == QFileDialog::AcceptSave ? QString("saved-%1").arg(++m_saved) : anyOf(m_files);
            trace("choose " + name);
            if (below(3) != 0)
                emit files->filesSelected({folder().path(name)});
            files->reject();
            return true;
        }
        if (modal && modal->windowTitle() == "Attach") {
            modal->findChild<QLineEdit*>()->setText(m_address);
            static_cast<QDialog*>(modal)->accept();
            return true;
        }
        if (top() == &m_user.window() || below(6) != 0)
            return false;
        top()->close();
        return true;
    }

    void click()
    {
        const auto [window, point] = anyPoint();
        const QPointer<QWindow> alive(window);
        const auto button = below(5) == 0 ? Qt::RightButton : Qt::LeftButton;
        const auto keys = anyOf(std::array{Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier, Qt::ControlModifier});
        for (int clicks = below(6) == 0 ? 2 : 1; clicks > 0 && alive && !QApplication::activeModalWidget(); --clicks)
            QTest::mouseClick(window, button, keys, point, 0);
        if (alive && QApplication::activeModalWidget() && QApplication::activeModalWidget()->windowHandle() == window)
            QTest::mouseClick(window, button, keys, point, 0);
    }

    void drag()
    {
        const auto [window, from] = anyPoint();
        // Dragging a row starts a drag and drop, which waits for the real mouse.
        const QWidget* start = QApplication::widgetAt(window->mapToGlobal(from));
        if (!start || qobject_cast<QAbstractItemView*>(start->parentWidget()) || qobject_cast<const QLineEdit*>(start))
            return;
        const QPointer<QWindow> alive(window);
        const QPoint to(below(window->width()), below(window->height()));
        const auto button = anyOf(std::array{Qt::LeftButton, Qt::LeftButton, Qt::MiddleButton, Qt::RightButton});
        const auto keys = below(3) == 0 ? Qt::ShiftModifier : Qt::NoModifier;
        QTest::mousePress(window, button, keys, from);
        for (const QPoint point : {(from + to) / 2, to}) {
            if (alive)
                QTest::mouseMove(window, point);
        }
        if (alive)
            QTest::mouseRelease(window, button, keys, to);
    }

    void wheel()
    {
        const auto [window, point] = anyPoint();
        QWheelEvent event(point, window->mapToGlobal(point), {}, {0, 120 * (below(21) - 10)}, {},
                          below(2) == 0 ? Qt::ControlModifier : Qt::NoModifier, Qt::NoScrollPhase, false);
        QApplication::sendEvent(window, &event);
    }

    static QList<QPointer<QMenu>> menusOf(const QMenuBar& bar)
    {
        const QList<QMenu*> menus = bar.findChildren<QMenu*>();
        return {menus.begin(), menus.end()};
    }

    void openContextMenu()
    {
        const auto [window, point] = anyPoint();
        if (QWidget* widget = QApplication::widgetAt(window->mapToGlobal(point))) {
            QContextMenuEvent event(QContextMenuEvent::Mouse, widget->mapFromGlobal(window->mapToGlobal(point)),
                                    window->mapToGlobal(point));
            QApplication::sendEvent(widget, &event);
        }
        if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget()); menu && !menu->isEmpty()) {
            menu->setActiveAction(anyOf(menu->actions()));
            QTest::keyClick(menu, Qt::Key_Return);
        }
    }

    QList<QAction*> commands()
    {
        // These are the commands of the palette: those of the page's menus, and of its panels.
        QList<QAction*> all;
        for (const QWidget* widget : m_user.window().currentPage()->findChildren<QWidget*>())
            all << widget->actions();
        for (const QMenuBar* bar : m_user.window().findChildren<QMenuBar*>()) {
            for (const QPointer<QMenu>& menu : bar->isVisible() ? menusOf(*bar) : QList<QPointer<QMenu>>()) {
                if (menu && !menu->isVisible())
                    emit menu->aboutToShow();
            }
            for (const QPointer<QMenu>& menu : bar->isVisible() ? menusOf(*bar) : QList<QPointer<QMenu>>())
                all << menu->actions();
        }
        all.removeIf([](const QAction* action) { return action->menu() || action->text().isEmpty(); });
        return all;
    }

    void pressKey()
    {
        QList<QKeySequence> keys;
        for (const char* key : {"Return", "Escape", "Tab", "Shift+Tab", "Up", "Down", "Delete", "Ctrl+A", "W", "Q"})
            keys << QKeySequence(key) << QKeySequence(key);
        for (const QAction* action : commands())
            keys << action->shortcuts();
        const QKeySequence key = anyOf(keys);
        trace("  " + key.toString());
        // QTest::keySequence() would go on sending modifier keys to a menu that has closed and been deleted.
        const QPointer<QWindow> window(top()->windowHandle());
        const char character = QTest::keyToAscii(key[0].key());
        const QString typed = character != 0 ? QString(QChar::fromLatin1(character)) : QString();
        for (const bool isPress : {true, false}) {
            if (window)
                QTest::simulateEvent(window.data(), isPress, key[0].key(), key[0].keyboardModifiers(), typed, false);
        }
    }

    void type()
    {
        auto* field = qobject_cast<QLineEdit*>(QApplication::focusWidget());
        if (!field)
            return;
        field->selectAll();
        field->insert(
            anyOf(QStringList{"body.height", "heat > 50", "0:03.5", "-1", "1e30", "nan", "<b>x", "(", "", "c1", "Zoë",
                              "120", "length(body.velocity) on owner", "event(\"input\")", "%1{}"}));
        if (below(2) == 0)
            QTest::keyClick(top()->windowHandle(), Qt::Key_Return);
    }

    void runCommand()
    {
        QAction* action = anyOf(commands());
        trace("  " + action->text());
        if (top() == &m_user.window())
            action->trigger();
    }

    void drop()
    {
        // The last group has no files, as when the drag's source program has exited.
        const QList<QStringList> groups{{"server.log", "c1.log", "profile.toml"}, {"ball.wrec", "profile.toml"}, {}};
        const QStringList names = below(4) == 0 ? anyOf(groups) : QStringList{anyOf(m_files)};
        trace("  " + names.join(' '));
        QMimeData offered;
        offered.setUrls({QUrl::fromLocalFile(folder().path("collapse.wrec"))});
        QList<QUrl> urls;
        for (const QString& name : names)
            urls << QUrl::fromLocalFile(folder().path(name));
        QMimeData delivered;
        delivered.setUrls(urls);
        const QPoint point = m_user.window().rect().center();
        QDragEnterEvent enter(point, Qt::CopyAction, &offered, Qt::LeftButton, {});
        QApplication::sendEvent(m_user.window().windowHandle(), &enter);
        QDropEvent event(point, Qt::CopyAction, &delivered, Qt::LeftButton, {});
        QApplication::sendEvent(m_user.window().windowHandle(), &event);
    }

    void dock()
    {
        ui::PanelArea& window = m_user.tab().panels();
        const QList<ui::Dock*> docks = window.docks();
        ui::Dock* panel = anyOf(docks);
        QDockWidget* other = anyOf(docks);
        // A real mouse must leave a separator to take hold of a panel.
        QHoverEvent leave(QEvent::HoverLeave, QPointF(), QPointF(), QPointF());
        QApplication::sendEvent(&window, &leave);
        const int how = below(4);
        if (how == 0 || panel->isHidden())
            m_user.tab().layouts().togglePanel(panel->name());
        else if (how == 1)
            panel->setFloating(!panel->isFloating());
        else if (how == 2 && panel != other && !other->isHidden() && !panel->isFloating() && !other->isFloating())
            window.tabifyDockWidget(other, panel);
        else if (!panel->isFloating())
            window.addDockWidget(static_cast<Qt::DockWidgetArea>(1 << below(4)), panel);
    }

    void changeWindow()
    {
        ui::MainWindow& window = m_user.window();
        const auto state = anyOf(std::array{Qt::WindowMaximized, Qt::WindowFullScreen, Qt::WindowNoState});
        window.setWindowState(state);
        if (state == Qt::WindowNoState)
            window.resize(700 + below(1200), 450 + below(700));
        QGuiApplication::sync();
    }

    /// Checks that, after any actions, the window's findings are those of the recording that it shows.
    void waitAndCompare()
    {
        // A hunt or a proof in the sandbox's hour would take minutes.
        for (ui::RunTab* tab : m_user.window().tabs()) {
            tab->model().hunts.cancel();
            tab->model().proofs.worker().cancel();
        }
        m_user.window().settle();
        const ui::Session& session = m_user.session();
        if (!session.source().link && !session.source().bundle && !m_user.model().checks.isBusy() &&
            placesOf(session.verdict()) != placesOf(analysis::judge(session.recording())))
            throw Error("the window's findings are not those of its recording");
    }

    void restart()
    {
        while (top() != &m_user.window())
            top()->close();
        const Path shown = m_user.session().source().link ? Path() : m_user.session().source().file;
        m_user.restart();
        open(shown.empty() || below(4) == 0 ? anyOf(QStringList{"collapse.zip", "sandbox"}) : text(shown.string()));
    }

    /// Opens the input directly, as the command line does.
    void open(const QString& name)
    {
        m_user.model().sources.open(ui::readInput(
            (QDir::isRelativePath(name) && QFile::exists(folder().path(name)) ? folder().path(name) : name)
                .toStdString()));
    }

    std::mt19937 m_random;
    TestWindow m_user{QSize()};
    std::unique_ptr<QProcess> m_server;
    QString m_address;
    QTimer m_menuTimer;
    int m_saved = 0;
    std::map<QString, int> m_counts;
    const QStringList m_files{
        "collapse.wrec",         "shield.wrec", "collapse.zip", "ball.wrec",  "tap.toml",   "server.log",
        "profile.toml",          "walker-mod",  "cut.wrec",     "empty.wrec", "island.asc", "missing.wrec",
        "walker-mod/walker.toml"};
};

} // namespace

class RandomUserTest : public QObject {
    Q_OBJECT

public slots:
    void ignoreUrl(const QUrl&) {}

private slots:
    void theWindowSurvives()
    {
        SKIP_ON_WINDOWS("Openbox");
        const WindowManager manager;
        for (const char* scheme : {"file", "http", "https"})
            QDesktopServices::setUrlHandler(scheme, this, "ignoreUrl");
        const int asked = qEnvironmentVariableIntValue("WALKERSCOPE_ACTIONS");
        RandomUser user(qEnvironmentVariableIntValue("WALKERSCOPE_SEED"));
        // Dialogs suggest files in the current folder, and "my game" is looked for in the home folder.
        const auto goBack = qScopeGuard([folder = QDir::currentPath()] { QDir::setCurrent(folder); });
        QDir::setCurrent(user.folder().path(""));
        qputenv("HOME", user.folder().path("").toUtf8());
        qputenv("XDG_CONFIG_HOME", user.folder().path("config").toUtf8());
        for (int done = 0; done < (asked > 0 ? asked : 600); ++done)
            user.act();
        QCOMPARE(user.counts().size(), 12);
        for (const char* scheme : {"file", "http", "https"})
            QDesktopServices::unsetUrlHandler(scheme);
    }
};

WALKERSCOPE_WINDOW_TEST(RandomUserTest)

} // namespace walkerscope::test::randomUserTest

#include "RandomUserTest.moc"
