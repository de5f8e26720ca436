#pragma once

#include "app/window/model/Preferences.h"
#include "inspector/model/Session.h"

class QMenu;

namespace walkerscope::ui {

class MainWindow;

/// Brings back the plots, the camera and the panels' sizes when a file is opened again, and keeps them under names for
/// other files.
class Layouts : public QObject {
public:
    /// `menu` lists the named ones.
    Layouts(MainWindow& window, QMenu* menu);

    /// For the file that is open.
    void remember();

private:
    Preferences::Layout present(const QString& name) const;
    void apply(const Preferences::Layout& layout);
    void open();
    void list();

    MainWindow& m_window;
    Session& m_session;
    Preferences& m_preferences;
    QMenu* m_menu;
    QString m_file;
    ViewState m_view; ///< Of that file, since the session has the next one's by the time it tells.
};

} // namespace walkerscope::ui
