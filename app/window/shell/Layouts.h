#pragma once

#include "app/window/model/Preferences.h"
#include "inspector/model/Session.h"

class QMenu;

namespace walkerscope::ui {

class MainWindow;

/// Restores the plots, the camera and the panels' sizes when a file is opened again, and saves them under names for
/// other files.
class Layouts : public QObject {
public:
    /// `menu` lists the named layouts.
    Layouts(MainWindow& window, QMenu* menu);

    /// Stores the layout of the file that is open.
    void remember();

private:
    Preferences::Layout currentLayout(const QString& name) const;
    void apply(const Preferences::Layout& layout);
    void open();
    void list();

    MainWindow& m_window;
    Session& m_session;
    Preferences& m_preferences;
    QMenu* m_menu;
    QString m_file;
    ViewState m_view; ///< The view of m_file. The session already has the next file's view when it notifies.
};

} // namespace walkerscope::ui
