#pragma once

#include "inspector/views/timeline/Timeline.h"
#include "tests/support/Main.h"
#include "tests/support/TestWindow.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QMenu>

namespace walkerscope::test {

/// A TestWindow that can also use context menus, the clipboard and the panels' own commands.
class PanelWindow : public TestWindow {
public:
    using TestWindow::TestWindow;

    ui::Timeline& lanes() { return *find<ui::Timeline>("timeline"); }
    QString label(const QString& name) { return find<QLabel>(name)->text(); }

    /// Returns the entries of the menu that opens; none if no menu does.
    QStringList rightClick(QWidget* widget, QPoint at)
    {
        top();
        QTest::mouseClick(widget->window()->windowHandle(), Qt::RightButton, {}, widget->mapTo(widget->window(), at));
        return menuEntries();
    }

    /// Right-clicks the first row that has the text.
    QStringList rightClickRow(const QString& list, const QString& text, int column = 0)
    {
        auto* view = find<QAbstractItemView>(list);
        const auto row =
            static_cast<int>(rows(list).indexOf(QRegularExpression(".*" + QRegularExpression::escape(text) + ".*")));
        if (row < 0)
            throw Error("no row has " + text.toStdString());
        const QModelIndex index = view->model()->index(row, column);
        view->scrollTo(index);
        return rightClick(view->viewport(), view->visualRect(index).topLeft() + QPoint(30, 10));
    }

    static QStringList menuEntries()
    {
        QStringList entries;
        if (const auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
            for (const QAction* action : menu->actions())
                entries.append(action->text().section('\t', 0, 0));
        }
        return entries;
    }

    /// Chooses an entry of the open menu with the keyboard.
    void pick(const QString& entry)
    {
        const qsizetype index = menuEntries().indexOf(entry);
        if (index < 0)
            throw Error("no entry " + entry.toStdString() + " in: " + menuEntries().join('|').toStdString());
        auto* menu = static_cast<QMenu*>(QApplication::activePopupWidget());
        menu->setActiveAction(menu->actions()[index]);
        if (QApplication::activePopupWidget() == menu)
            QTest::keyClick(menu, Qt::Key_Return);
        settle();
    }

    /// Presses Ctrl+C, and returns the clipboard's text.
    QString copied()
    {
        QApplication::clipboard()->setText("nothing was copied");
        press("Ctrl+C");
        return QApplication::clipboard()->text();
    }

    /// Handles the calls that views have queued.
    void catchUp()
    {
        QCoreApplication::processEvents();
        settle();
    }
};

} // namespace walkerscope::test
