#pragma once

#include "inspector/model/jobs/Worker.h"

#include <QScrollArea>

class QLabel;
class QVBoxLayout;

namespace walkerscope::ui {

class MainWindow;
class Menus;

/// The first tab: the ways to open something, the recent runs, and the examples.
class StartPage : public QScrollArea {
public:
    StartPage(MainWindow& window, Menus& menus);

protected:
    /// Builds the page, with the recent runs as they are now.
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeStartColumn();
    void addRecentRuns(QVBoxLayout& column);
    QLayout* makeLearnColumn();
    QLayout* makeExamples();
    void loadPictures();

    MainWindow& m_window;
    Menus& m_menus;
    QList<QImage> m_pictures;
    QList<QLabel*> m_pictureLabels;
    Worker m_worker;
};

} // namespace walkerscope::ui
