#include "app/window/layout/PanelArea.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QLayout>
#include <QPointer>
#include <QScopedValueRollback>
#include <QScreen>
#include <QStyle>
#include <QTabBar>

namespace walkerscope::ui {

namespace {

constexpr QMainWindow::DockOptions usualOptions = QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks;

bool haveSameShape(const Region& a, const Region& b)
{
    return a.panels == b.panels && (a.parts.empty() || a.orientation == b.orientation) &&
           std::ranges::equal(a.parts, b.parts, haveSameShape);
}

void forEachGroup(Region& region, const std::function<void(Region&)>& visit)
{
    if (!region.panels.isEmpty())
        visit(region);
    for (Region& part : region.parts)
        forEachGroup(part, visit);
}

/// Returns the first widget in the panel that takes the keyboard focus, or else the panel itself.
QWidget* focusTargetIn(QWidget* panel)
{
    for (QWidget* widget : QList{panel} + panel->findChildren<QWidget*>()) {
        if (widget->isVisible() && widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
            (widget->inherits("QAbstractScrollArea") || widget == panel))
            return widget;
    }
    return panel;
}

} // namespace

PanelArea::PanelArea()
{
    setWindowFlags(Qt::Widget);
    setObjectName("panels");
    setDockOptions(usualOptions);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setContextMenuPolicy(Qt::PreventContextMenu);
    m_changeDelay.setSingleShot(true);
    m_changeDelay.setInterval(50);
    connect(&m_changeDelay, &QTimer::timeout, this, &PanelArea::noteChange);
}

PanelArea::~PanelArea()
{
    for (Dock* panel : m_docks)
        panel->disconnect(this);
}

Dock* PanelArea::addPanel(const QString& name, const QString& title, QWidget* content, Dock::Title style)
{
    auto* panel = new Dock(name, title, content, this, style);
    m_docks << panel;
    panel->hide();
    panel->installEventFilter(this);
    connect(panel, &Dock::closedByUser, this, &PanelArea::expectChange);
    connect(panel, &Dock::dockLocationChanged, this, &PanelArea::expectChange);
    connect(panel, &Dock::topLevelChanged, this, &PanelArea::expectChange);
    return panel;
}

QStringList PanelArea::panelNames() const
{
    QStringList names;
    std::ranges::transform(m_docks, std::back_inserter(names), &Dock::name);
    return names;
}

Dock* PanelArea::dock(const QString& name) const
{
    const auto found = std::ranges::find(m_docks, name, &Dock::name);
    return found == m_docks.end() ? nullptr : *found;
}

Arrangement PanelArea::arrangement()
{
    if (m_changeDelay.isActive())
        noteChange();
    if (!isVisible())
        return m_arrangement;
    forEachGroup(m_arrangement.docked, [this](Region& group) {
        for (const QString& name : group.panels) {
            if (dock(name)->isInFront())
                group.front = name;
        }
    });
    return m_arrangement;
}

void PanelArea::split(const Region& region)
{
    const auto firstOf = [this](const Region& part) { return dock(part.allPanels().first()); };
    for (std::size_t index = 1; index < region.parts.size(); ++index)
        splitDockWidget(firstOf(region.parts[index - 1]), firstOf(region.parts[index]), region.orientation);
    for (const Region& part : region.parts)
        split(part);
    for (qsizetype index = 1; index < region.panels.size(); ++index)
        tabifyDockWidget(dock(region.panels.first()), dock(region.panels[index]));
}

void PanelArea::arrange(const Arrangement& arrangement)
{
    const QScopedValueRollback arranging(m_isArranging, true);
    const bool onlyResizes = !m_changeDelay.isActive() && haveSameShape(arrangement.docked, m_arrangement.docked) &&
                             arrangement.floating == m_arrangement.floating;
    m_changeDelay.stop();
    m_arrangement = arrangement;
    if (!onlyResizes) {
        const QPointer focused = focusWidget();
        forgetHoveredSeparator();
        // Every dock gets a place, closed or not, since Qt would otherwise keep a placeholder where it was.
        for (Dock* panel : m_docks) {
            panel->hide();
            panel->setFloating(false);
            addDockWidget(Qt::TopDockWidgetArea, panel);
        }
        const QStringList docked = arrangement.docked.allPanels();
        if (!docked.isEmpty())
            addDockWidget(Qt::LeftDockWidgetArea, dock(docked.first()));
        for (const QString& name : docked.mid(1))
            removeDockWidget(dock(name));
        split(arrangement.docked);
        for (const QString& name : docked)
            dock(name)->show();
        showFloatingPanels(isVisible());
        for (Dock* panel : m_docks)
            panel->refreshTitle();
        if (focused && focused->isVisible())
            focused->setFocus();
    }
    layout()->activate();
    for (const PlacedPanels& group : place(arrangement.docked, rect(), 0))
        dock(group.front)->raise();
    applySizes();
    if (!onlyResizes)
        emit panelsChanged();
}

void PanelArea::applySizes()
{
    QList<QDockWidget*> panels;
    QList<int> widths;
    QList<int> heights;
    const int gap = style()->pixelMetric(QStyle::PM_DockWidgetSeparatorExtent, nullptr, this);
    for (const PlacedPanels& group : place(m_arrangement.docked, rect(), gap)) {
        panels << dock(group.front);
        widths << std::max(1, group.rect.width());
        heights << std::max(1, group.rect.height());
    }
    resizeDocks(panels, widths, Qt::Horizontal);
    resizeDocks(panels, heights, Qt::Vertical);
    layout()->activate();
}

void PanelArea::showFloatingPanels(bool areShown)
{
    const QScopedValueRollback arranging(m_isArranging, true);
    for (const auto& [name, rect] : m_arrangement.floating) {
        Dock* panel = dock(name);
        panel->setAttribute(Qt::WA_DontShowOnScreen, window()->testAttribute(Qt::WA_DontShowOnScreen));
        panel->setFloating(true);
        // The screen that it was on may be gone.
        QRect wanted(rect.topLeft(), rect.size().boundedTo(screen()->virtualSize()));
        if (!QGuiApplication::screenAt(wanted.center()))
            wanted.moveCenter(window()->geometry().center());
        panel->setGeometry(wanted);
        panel->setVisible(areShown);
    }
}

void PanelArea::expectChange()
{
    if (!m_isArranging && isVisible())
        m_changeDelay.start();
}

void PanelArea::noteChange()
{
    if (QGuiApplication::mouseButtons() != Qt::NoButton && sender() == &m_changeDelay)
        return m_changeDelay.start();
    m_changeDelay.stop();
    for (Dock* panel : m_docks)
        panel->refreshTitle();
    layout()->activate();
    const Arrangement now = arrangementOf(*this);
    const int gap = style()->pixelMetric(QStyle::PM_DockWidgetSeparatorExtent, nullptr, this);
    const auto rectsOf = [&](const Arrangement& of) { return place(of.docked, rect(), gap); };
    if (haveSameShape(now.docked, m_arrangement.docked) && now.floating == m_arrangement.floating &&
        std::ranges::equal(rectsOf(now), rectsOf(m_arrangement), {}, &PlacedPanels::rect, &PlacedPanels::rect))
        return;
    const Arrangement before = std::exchange(m_arrangement, now);
    emit panelsChanged();
    emit rearranged(before);
}

void PanelArea::allowDraggingTabs(bool allows)
{
    // With this option Qt lets a tab be dragged out of its group. It also makes floating groups of tabs, which are
    // unreliable in Qt 6.4, so it is on only until the tab has come loose.
    setDockOptions(allows ? usualOptions | GroupedDragging : usualOptions);
}

void PanelArea::forgetHoveredSeparator()
{
    QHoverEvent leave(QEvent::HoverLeave, QPointF(), QPointF(), QPointF());
    QCoreApplication::sendEvent(this, &leave);
}

void PanelArea::focusNextPanel(int step)
{
    QList<Dock*> shown;
    for (const QString& name : arrangement().docked.allPanels())
        shown << dock(name);
    for (const auto& [name, rect] : m_arrangement.floating)
        shown << dock(name);
    shown.removeIf([](const Dock* panel) { return !panel->isInFront(); });
    if (shown.isEmpty())
        return;
    const auto focused =
        std::ranges::find_if(shown, [](Dock* panel) { return panel->isAncestorOf(qApp->focusWidget()); });
    const qsizetype index = focused == shown.end() ? 0 : (focused - shown.begin() + step + shown.size()) % shown.size();
    shown[index]->activateWindow();
    focusTargetIn(shown[index]->widget())->setFocus(Qt::TabFocusReason);
}

bool PanelArea::event(QEvent* event)
{
    if (event->type() == QEvent::Hide && m_changeDelay.isActive())
        noteChange();
    const bool isHandled = QMainWindow::event(event);
    switch (event->type()) {
    case QEvent::ChildPolished:
        if (auto* bar = qobject_cast<QTabBar*>(static_cast<QChildEvent*>(event)->child())) {
            bar->setAccessibleName("Panels");
            bar->setElideMode(Qt::ElideNone);
            bar->installEventFilter(this);
        }
        break;
    case QEvent::MouseButtonRelease:
        // The area itself handles only the drag of a separator.
        if (isHandled && event->isAccepted())
            expectChange();
        break;
    case QEvent::Resize:
        if (!m_changeDelay.isActive() && !m_isArranging) {
            applySizes();
            emit resized();
        }
        break;
    case QEvent::Show:
    case QEvent::Hide:
        if (!event->spontaneous())
            showFloatingPanels(event->type() == QEvent::Show);
        break;
    default: break;
    }
    return isHandled;
}

bool PanelArea::eventFilter(QObject* watched, QEvent* event)
{
    if (const auto* panel = qobject_cast<Dock*>(watched)) {
        if (panel->isFloating() && (event->type() == QEvent::Move || event->type() == QEvent::Resize) &&
            panel->isVisible()) {
            expectChange();
            allowDraggingTabs(false);
        }
        return false;
    }
    const auto* bar = qobject_cast<QTabBar*>(watched);
    if (!bar)
        return false;
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonRelease)
        allowDraggingTabs(event->type() == QEvent::MouseButtonPress);
    if (event->type() != QEvent::ContextMenu)
        return false;
    const auto* request = static_cast<QContextMenuEvent*>(event);
    const int index = request->reason() == QContextMenuEvent::Mouse ? bar->tabAt(request->pos()) : bar->currentIndex();
    if (Dock* panel = dockAt(*bar, index))
        panel->showMenu(request->globalPos());
    return true;
}

} // namespace walkerscope::ui
