#include "app/window/menus/MenuItem.h"
#include "app/window/shell/RunTab.h"

#include <QApplication>
#include <QKeyEvent>

namespace walkerscope::ui {

namespace {

/// Each panel handles the key for Copy itself.
void copyFromFocus()
{
    QKeyEvent press(QEvent::KeyPress, Qt::Key_C, Qt::ControlModifier);
    if (QWidget* focused = QApplication::focusWidget())
        QApplication::sendEvent(focused, &press);
}

} // namespace

MenuItems editItems(RunTab& tab)
{
    RunModel& model = tab.model();
    const auto undo = [&model] {
        const QString change = model.undo.undoText();
        model.undo.undo();
        model.session.notices().inform("Undid " + change + '.');
    };
    return {
        {"undo", "Undo", "Ctrl+Z", undo, [&] { return model.undo.canUndo(); }},
        {"redo", "Redo", "Ctrl+Shift+Z", [&] { model.undo.redo(); }, [&] { return model.undo.canRedo(); }},
        {},
        {"copy", "Copy\tCtrl+C", "", copyFromFocus},
        {},
        {"goBack", "Back to where you were", "Alt+Left", [&] { model.navigation.goBack(); },
         [&] { return model.navigation.canGoBack(); }},
        {"goForward", "Forward again", "Alt+Right", [&] { model.navigation.goForward(); },
         [&] { return model.navigation.canGoForward(); }},
    };
}

} // namespace walkerscope::ui
