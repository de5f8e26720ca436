#pragma once

#include "app/window/model/RunModel.h"
#include "app/window/shell/Dock.h"
#include "app/window/shell/ViewportArea.h"
#include "inspector/views/panels/FindBar.h"
#include "inspector/views/panels/LivePanel.h"
#include "inspector/views/timeline/Timeline.h"

#include <QMainWindow>
#include <QTimer>

namespace walkerscope::ui {

class Layouts;
class Menus;

/// Lays out the views of a RunModel.
class MainWindow : public QMainWindow {
public:
    static constexpr QSize usualSize{1600, 1000};

    explicit MainWindow(RunModel& model);

    RunModel& model() { return m_model; }
    /// Returns false while the window's menus are being made.
    bool isBuilt() const { return m_source != nullptr; }
    ViewportArea& viewportArea() { return *m_viewportArea; }
    Timeline& timeline() { return *m_timeline; }
    FindBar& findBar() { return *m_findBar; }
    LivePanel& livePanel() { return *m_live; }

    bool showsSource() const { return !m_source->isHidden(); }
    void toggleSource() { m_source->setHidden(showsSource()); }
    /// Brings a panel to the front, even if it was hidden. `name` is like "why".
    void showDock(const QString& name);
    /// Puts the panels back where they first were, sized for the window.
    void resetLayout();
    /// Restores a state from saveState(). While the window is hidden, the state is kept until it is shown.
    void restorePanels(const QByteArray& state);
    /// Handles events until all background work is done.
    void settle();
    /// Returns a screenshot, with anti-aliasing and without the notice.
    QPixmap picture();

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addTopBar();
    void restoreSettings();
    void applyPanels(const QByteArray& state);
    /// To be called before panels are rearranged. Qt remembers the separator under the mouse by its place in the
    /// layout, and crashes at the next key if that place is gone.
    void forgetHoveredSeparator();
    void addDocks();
    /// Adds the Source panel, which is shown beside the viewport while there are scripts.
    void addSource();
    /// Resizes the Why panel, which is small while it has nothing to explain.
    void sizeWhy();
    Dock* dock(const QString& name) const;

    RunModel& m_model;
    Menus* m_menus;
    ViewportArea* m_viewportArea = nullptr;
    Timeline* m_timeline;
    FindBar* m_findBar;
    LivePanel* m_live;
    QWidget* m_source = nullptr;
    Layouts* m_layouts;
    QByteArray m_wantedPanels;
    QTimer m_settling; ///< Runs while the window manager may still be giving the window its size.
    bool m_laidOut = false;
    bool m_hasScripts = false;
};

} // namespace walkerscope::ui
