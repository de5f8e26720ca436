#pragma once

#include "app/window/shell/Application.h"
#include "app/window/shell/MainWindow.h"
#include "inspector/walker/WalkerLooks.h"
#include "tests/support/Program.h"

#include <QAbstractItemView>
#include <QTest>

namespace walkerscope::test {

/// A real window in a folder of its own, and a user's hands and eyes. Keys and clicks take the way that the window
/// system's do, so they reach only what has the focus or lies on top. What cannot be done throws, which fails the test.
class TestWindow {
public:
    /// With an invalid size, the window takes the geometry that its settings have.
    explicit TestWindow(QSize size = ui::MainWindow::usualSize);

    /// Closes the window, and starts another with the same settings and cache.
    void restart(const std::function<void()>& meanwhile = [] {});

    const TestFolder& folder() const { return m_folder; }
    ui::MainWindow& window() { return *m_window; }
    /// The current tab. If the Start page is shown, an empty tab is opened.
    ui::RunTab& tab();
    ui::RunModel& model() { return tab().model(); }
    ui::Session& session() { return model().session; }
    ui::Viewport& viewport() { return tab().viewportArea().viewport(); }
    Tick playhead() { return session().playhead(); }
    Tick lastTick() { return session().recording().ticks().last; }

    /// A file of the folder, or a built-in scenario, which then runs live. It replaces what the current tab has.
    void open(const QString& name);
    void openInNewTab(const QString& name);
    /// Simulates a built-in or a scenario file into NAME.wrec.
    void record(const QString& name, const QStringList& overrides = {});
    /// Simulates a built-in or a scenario file into NAME.wrec, and opens that.
    void openRun(const QString& name, const QStringList& overrides = {});
    /// Until nothing is at work in the background.
    void settle();
    /// Handles events meanwhile.
    void waitUntil(const char* what, const std::function<bool()>& holds);

    /// Like "Ctrl+G", or several with spaces between.
    void press(const QString& keys);
    void type(const QString& text);
    /// Replaces what the field has.
    void fill(const QString& name, const QString& text);
    void click(const QString& name, std::optional<QPoint> at = {}) { click(find<QWidget>(name), at); }
    void click(QWidget* widget, std::optional<QPoint> at = {}, Qt::KeyboardModifiers modifiers = {});
    void drag(QWidget* widget, QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton,
              Qt::KeyboardModifiers modifiers = {});
    void hover(QWidget* widget, QPoint at);
    void wheel(QWidget* widget, QPoint at, int turns, Qt::KeyboardModifiers modifiers = {});
    /// In a drop-down list.
    void choose(const QString& name, const QString& text);
    /// Clicks a panel's tab.
    void showPanel(const QString& title);
    /// Types in the search field of a panel, like "state".
    void search(const QString& panel, const QString& text);
    /// The first row that has the text.
    void clickRow(const QString& list, const QString& text);
    /// Runs the palette's best match.
    void command(const QString& words);
    /// In the file dialog that is open.
    void chooseFile(const QString& name);
    void goTo(Tick tick);
    void clickTimeline(Tick tick);
    /// By a double click in the State panel.
    void plot(const QString& field);
    /// Its cell for the machine in that column, counted from 1.
    void clickValue(const QString& field, int column);
    void drop(const QStringList& names);

    /// Each row's words, on one line.
    QStringList rows(const QString& list);
    QString card(const std::string& instrument) { return tab().viewportArea().card(instrument)->text(); }
    QStringList cards();
    /// The field's cells in the State panel, one for each machine.
    QStringList cells(const QString& field);
    /// What hovering over the first lane of that name tells.
    QString laneAt(const QString& name, Tick tick);
    /// What the toolbar says of the source.
    QString source() { return find<QWidget>("source")->accessibleDescription(); }
    QString notice();
    /// What the bar says of the run that is compared with; empty while it is hidden.
    QString comparison();
    QStringList tabTitles();
    /// On the ruler.
    QPoint pointOf(Tick tick);

    /// In the dialog on top if there is one, and else in the current page or the window around it.
    template <typename Widget>
    Widget* find(const QString& name)
    {
        auto* found = (top() == m_window.get() ? m_window->currentPage() : top())->findChild<Widget*>(name);
        if (!found)
            found = top()->findChild<Widget*>(name);
        require(found != nullptr, "there is no " + name);
        return found;
    }
    QWidget* top();

private:
    static void require(bool holds, const QString& failure);
    void start();
    QModelIndex indexOfField(const QString& field);
    void click(QAbstractItemView* view, const QModelIndex& index);

    QSize m_size;
    TestFolder m_folder;
    std::unique_ptr<ui::MainWindow> m_window;
};

} // namespace walkerscope::test

#define WALKERSCOPE_WINDOW_TEST(Test) WALKERSCOPE_TEST_IN(Test, walkerscope::ui::startApplication())
