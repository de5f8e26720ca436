#include "tests/support/TestWindow.h"

#include "inspector/model/items/EventItems.h"
#include "inspector/model/items/StateItems.h"
#include "inspector/views/timeline/RulerAndLabels.h"

#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QMimeData>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>

namespace walkerscope::test {

using namespace ui;

namespace {

QWindow* handleOf(const QWidget* widget)
{
    return widget->window()->windowHandle();
}

QPoint inWindow(const QWidget* widget, QPoint point)
{
    return widget->mapTo(widget->window(), point);
}

} // namespace

TestWindow::TestWindow(QSize size) : m_size(size)
{
    start();
}

void TestWindow::start()
{
    // The system's own file dialog cannot be driven from here.
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    m_window = std::make_unique<MainWindow>(m_folder.path("config/walkerscope/walkerscope.ini").toStdString(),
                                            m_folder.path("cache/walkerscope/recordings").toStdString());
    if (m_size.isValid())
        m_window->setGeometry({{0, 0}, m_size});
    m_window->show();
    require(QTest::qWaitForWindowExposed(m_window.get(), 60'000), "the window did not appear");
}

void TestWindow::restart(const std::function<void()>& meanwhile)
{
    m_window->close();
    m_window.reset();
    meanwhile();
    start();
}

void TestWindow::require(bool holds, const QString& failure)
{
    if (!holds)
        throw Error(failure.toStdString());
}

void TestWindow::waitUntil(const char* what, const std::function<bool()>& holds)
{
    require(QTest::qWaitFor(holds, 60'000), QString("waited in vain until ") + what);
}

void TestWindow::settle()
{
    m_window->settle();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

RunTab& TestWindow::tab()
{
    if (!m_window->currentTab())
        m_window->showPage(&m_window->addTab());
    return *m_window->currentTab();
}

void TestWindow::openInNewTab(const QString& name)
{
    m_window->showStart();
    open(name);
}

void TestWindow::open(const QString& name)
{
    model().sources.open(readInput((QFile::exists(m_folder.path(name)) ? m_folder.path(name) : name).toStdString()));
    waitUntil("there are frames", [this] { return session().machine() >= 0; });
    settle();
}

void TestWindow::openRun(const QString& name, const QStringList& overrides)
{
    record(name, overrides);
    open(name + ".wrec");
}

void TestWindow::record(const QString& name, const QStringList& overrides)
{
    QStringList arguments{"run", name, "-o", name + ".wrec"};
    for (const QString& override : overrides)
        arguments << "--set" << override;
    const Outcome outcome = m_folder.run(arguments);
    require(outcome.status == 0, outcome.err);
}

QWidget* TestWindow::top()
{
    if (QWidget* popup = QApplication::activePopupWidget())
        return popup;
    QWidget* top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : m_window.get();
    // There is no window manager to do it.
    waitUntil("the window is active", [top] {
        if (QApplication::activeWindow() == top)
            return true;
        top->activateWindow();
        return false;
    });
    return top;
}

void TestWindow::press(const QString& keys)
{
    for (const QString& key : keys.split(' ')) {
        QTest::keySequence(handleOf(top()), QKeySequence(key));
        settle();
    }
}

void TestWindow::type(const QString& text)
{
    for (const QChar letter : text)
        QTest::sendKeyEvent(QTest::Click, handleOf(top()), Qt::Key(letter.toUpper().unicode()), letter, {});
    settle();
}

void TestWindow::fill(const QString& name, const QString& text)
{
    click(find<QWidget>(name), QPoint(8, 8));
    press("Ctrl+A Backspace");
    type(text);
}

void TestWindow::click(QWidget* widget, std::optional<QPoint> at, Qt::KeyboardModifiers modifiers)
{
    top();
    for (QWidget* around = widget->parentWidget(); around; around = around->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(around))
            area->ensureWidgetVisible(widget, 0, 8);
    }
    const QPoint point = inWindow(widget, at.value_or(widget->rect().center()));
    const QWidget* hit = widget->window()->childAt(point);
    require(hit == widget || widget->isAncestorOf(hit), widget->objectName() + " is hidden or covered");
    QTest::mouseClick(handleOf(widget), Qt::LeftButton, modifiers, point);
    settle();
}

void TestWindow::click(QAbstractItemView* view, const QModelIndex& index)
{
    view->scrollTo(index);
    click(view->viewport(), view->visualRect(index).intersected(view->viewport()->rect()).center());
}

void TestWindow::drag(QWidget* widget, QPoint from, QPoint to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    QTest::mousePress(handleOf(widget), button, modifiers, inWindow(widget, from));
    QTest::mouseMove(handleOf(widget), inWindow(widget, to));
    QTest::mouseRelease(handleOf(widget), button, modifiers, inWindow(widget, to));
    settle();
}

void TestWindow::hover(QWidget* widget, QPoint at)
{
    QTest::mouseMove(handleOf(widget), inWindow(widget, at));
    widget->repaint();
}

void TestWindow::wheel(QWidget* widget, QPoint at, int turns, Qt::KeyboardModifiers modifiers)
{
    QWheelEvent event(at, widget->mapToGlobal(at), {}, {0, 120 * turns}, {}, modifiers, Qt::NoScrollPhase, false);
    QApplication::sendEvent(widget, &event);
    settle();
}

void TestWindow::choose(const QString& name, const QString& text)
{
    auto* box = find<QComboBox>(name);
    require(box->findText(text) >= 0, name + " does not offer " + text);
    click(box);
    box->view()->setCurrentIndex(box->model()->index(box->findText(text), 0));
    press("Return");
}

void TestWindow::showPanel(const QString& title)
{
    for (QTabBar* bar : m_window->findChildren<QTabBar*>()) {
        for (int i = 0; i < bar->count() && bar->isVisible(); ++i) {
            if (bar->tabText(i).startsWith(title)) {
                click(bar, bar->tabRect(i).center());
                return;
            }
        }
    }
    require(false, "there is no tab " + title);
}

void TestWindow::search(const QString& panel, const QString& text)
{
    click(find<QDockWidget>(panel + "Dock")->findChild<QLineEdit*>("search"));
    press("Ctrl+A Backspace");
    type(text);
    press("Return");
}

void TestWindow::clickRow(const QString& list, const QString& text)
{
    const QStringList all = rows(list);
    const auto row = std::ranges::find_if(all, [&](const QString& words) { return words.contains(text); });
    require(row != all.end(), "no row has \"" + text + "\" in:\n" + all.join('\n'));
    auto* view = find<QAbstractItemView>(list);
    click(view, view->model()->index(static_cast<int>(row - all.begin()), 0));
}

void TestWindow::command(const QString& words)
{
    press("Ctrl+P");
    type(words);
    press("Return");
}

void TestWindow::chooseFile(const QString& name)
{
    find<QLineEdit>("fileNameEdit")->setText(m_folder.path(name));
    press("Return");
}

void TestWindow::goTo(Tick tick)
{
    press("Ctrl+G");
    type(QString::number(tick));
    press("Return");
}

QPoint TestWindow::pointOf(Tick tick)
{
    return {qRound(tab().timeline().scale().middleOf(tick)), headHeight - 4};
}

void TestWindow::clickTimeline(Tick tick)
{
    click(&tab().timeline(), pointOf(tick));
}

QModelIndex TestWindow::indexOfField(const QString& field)
{
    const auto* items = static_cast<StateItems*>(find<QAbstractItemView>("stateTable")->model());
    for (int row = 0; row < items->rowCount(); ++row) {
        if (items->fieldAt(row) && qs(items->fieldAt(row)->name) == field)
            return items->index(row, 0);
    }
    throw Error("the State panel has no " + field.toStdString());
}

void TestWindow::plot(const QString& field)
{
    auto* view = find<QAbstractItemView>("stateTable");
    const QModelIndex index = indexOfField(field);
    view->scrollTo(index);
    QTest::mouseDClick(handleOf(view), Qt::LeftButton, {},
                       inWindow(view->viewport(), view->visualRect(index).center()));
    settle();
}

void TestWindow::clickValue(const QString& field, int column)
{
    click(find<QAbstractItemView>("stateTable"), indexOfField(field).siblingAtColumn(column));
}

void TestWindow::drop(const QStringList& names)
{
    QList<QUrl> urls;
    for (const QString& name : names)
        urls.append(QUrl::fromLocalFile(m_folder.path(name)));
    QMimeData data;
    data.setUrls(urls);
    const QPoint point = m_window->rect().center();
    QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(handleOf(m_window.get()), &enter);
    QDropEvent event(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(handleOf(m_window.get()), &event);
    settle();
}

QStringList TestWindow::rows(const QString& list)
{
    const QAbstractItemModel* model = find<QAbstractItemView>(list)->model();
    QStringList rows;
    for (int row = 0; row < model->rowCount(); ++row)
        rows.append(model->index(row, 0).data(Qt::AccessibleTextRole).toString().simplified());
    return rows;
}

QString TestWindow::notice()
{
    return m_window->currentTab() ? tab().notice().text() : static_cast<Banner*>(find<QFrame>("windowNotice"))->text();
}

QString TestWindow::comparison()
{
    const auto* bar = tab().findChild<QWidget*>("comparisonBar");
    return bar->isHidden() ? QString() : bar->accessibleDescription();
}

QStringList TestWindow::tabTitles()
{
    const auto* bar = m_window->findChild<QTabBar*>("pageTabs");
    QStringList titles;
    for (int index = 0; index < bar->count(); ++index)
        titles << bar->tabText(index);
    return titles;
}

QStringList TestWindow::cards()
{
    return {card(instruments::loadout), card(instruments::shield), card(instruments::jump),
            card(instruments::collapse)};
}

QStringList TestWindow::cells(const QString& field)
{
    const QModelIndex index = indexOfField(field);
    QStringList cells;
    for (int column = 1; column < index.model()->columnCount(); ++column)
        cells.append(index.siblingAtColumn(column).data().toString());
    return cells;
}

QString TestWindow::laneAt(const QString& name, Tick tick)
{
    Timeline& timeline = tab().timeline();
    const auto lane = std::ranges::find(timeline.lanes(), name, &Lane::name);
    require(lane != timeline.lanes().end(), "there is no lane " + name);
    if (const QRect row = timeline.rectOf(*lane);
        row.center().y() < timeline.scrollArea().top() || row.center().y() >= timeline.height())
        timeline.findChild<QScrollBar*>()->setValue(lane->top);
    const QPoint point(pointOf(tick).x(), timeline.rectOf(*lane).center().y());
    require(point.y() >= timeline.scrollArea().top() && point.y() < timeline.height(),
            "the lane is out of view: " + name);
    hover(&timeline, point);
    return timeline.accessibleDescription();
}

} // namespace walkerscope::test
