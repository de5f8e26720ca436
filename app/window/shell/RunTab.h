#pragma once

#include "app/window/layout/Layouts.h"
#include "app/window/shell/ViewportArea.h"
#include "inspector/views/controls/Banner.h"
#include "inspector/views/panels/FindBar.h"
#include "inspector/views/panels/LivePanel.h"
#include "inspector/views/timeline/Timeline.h"

namespace walkerscope::ui {

class MainWindow;
class Menus;

/// The tab of one run: its model, and all views of it.
class RunTab : public QWidget {
    Q_OBJECT

public:
    RunTab(MainWindow& window, const Path& cache, Renderer& renderer, QWidget* parent);
    ~RunTab() override;

    MainWindow& mainWindow() { return m_window; }
    RunModel& model() { return m_model; }
    Session& session() { return m_model.session; }
    Menus& menus() { return *m_menus; }
    PanelArea& panels() { return *m_panels; }
    Layouts& layouts() { return *m_layouts; }
    ViewportArea& viewportArea() { return *m_viewportArea; }
    Timeline& timeline() { return *m_timeline; }
    FindBar& findBar() { return *m_findBar; }
    LivePanel& livePanel() { return *m_live; }
    Banner& notice() { return *m_notice; }

    /// Stores what is remembered of this tab, before it or the window closes.
    void remember();
    /// Handles events until all background work is done.
    void settle();
    /// Returns a screenshot of `area`, which is this tab or its window, with anti-aliasing and without the notice.
    QPixmap picture(QWidget& area);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Returns the names of the panels that are instruments.
    QStringList addPanels();
    /// Gives a panel to each instrument that has none yet, and returns their names.
    QStringList addInstrumentPanels();
    QWidget* makeTopBar();
    void connectViews();
    void connectNotices();
    void followPanels();
    void placeNotice();

    MainWindow& m_window;
    RunModel m_model;
    Menus* m_menus;
    PanelArea* m_panels;
    ViewportArea* m_viewportArea;
    Timeline* m_timeline;
    FindBar* m_findBar;
    LivePanel* m_live;
    Layouts* m_layouts;
    Banner* m_notice;
};

} // namespace walkerscope::ui
