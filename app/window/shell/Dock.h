#pragma once

#include <QDockWidget>
#include <QMainWindow>

namespace walkerscope::ui {

/// A panel that can be moved. Where a tab already names it, its title shrinks to a grip.
class Dock : public QDockWidget {
public:
    enum class Title { Shown, GripOnly };

    Dock(const QString& name, QWidget* content, QMainWindow* window, Title title = Title::Shown);

private:
    class Grip;

    void refreshTitle();

    QMainWindow* m_window;
    Grip* m_grip;
    Title m_title;
};

} // namespace walkerscope::ui
