#include "app/window/layout/Dock.h"

#include "inspector/model/style/Theme.h"
#include "inspector/views/controls/Style.h"

#include <QContextMenuEvent>
#include <QHBoxLayout>
#include <QMainWindow>
#include <QMenu>
#include <QPainter>
#include <QTabBar>

namespace walkerscope::ui {

/// The title bar. It looks like a single tab.
class Dock::Grip : public QWidget {
public:
    explicit Grip(Dock& dock) : m_dock(dock), m_close(toolButton("✕", "flat"))
    {
        setCursor(Qt::OpenHandCursor);
        setToolTip("Drag to move " + dock.windowTitle() + ". Right-click to float or close it.");
        m_close->setCursor(Qt::ArrowCursor);
        m_close->setFocusPolicy(Qt::NoFocus);
        m_close->setAccessibleName("Close " + dock.windowTitle());
        m_close->setToolTip("Close this panel. View › Panels opens it again.");
        connect(m_close, &QToolButton::clicked, &dock, &QWidget::close);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(0, 0, 2, 0);
        row->addWidget(m_close, 0, Qt::AlignRight);
    }

    void setText(const QString& text)
    {
        m_close->setVisible(!text.isEmpty());
        if (std::exchange(m_text, text) == text)
            return;
        updateGeometry();
        update();
    }

    QSize sizeHint() const override { return {60, m_text.isEmpty() ? 5 : 30}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent*) override
    {
        if (m_text.isEmpty())
            return;
        QPainter painter(this);
        painter.setFont(Theme::font(Theme::Font::Strong));
        painter.drawText(rect().adjusted(12, 0, 0, 0), Qt::AlignVCenter, m_text);
        painter.fillRect(8, height() - 3, painter.fontMetrics().horizontalAdvance(m_text) + 8, 2,
                         Theme::current().line);
    }

    void contextMenuEvent(QContextMenuEvent* event) override { m_dock.showMenu(event->globalPos()); }

private:
    Dock& m_dock;
    QToolButton* m_close;
    QString m_text;
};

Dock::Dock(const QString& name, const QString& title, QWidget* content, QMainWindow* window, Title style)
    : QDockWidget(title, window), m_name(name), m_window(window), m_grip(new Grip(*this)), m_style(style)
{
    setObjectName(name + "Dock");
    setWidget(content);
    setTitleBarWidget(m_grip);
    setAutoFillBackground(true);
    connect(this, &QWidget::windowTitleChanged, this, &Dock::refreshTitle);
}

void Dock::refreshTitle()
{
    const bool hasTab = std::ranges::any_of(m_window->tabifiedDockWidgets(this),
                                            [](const QDockWidget* other) { return !other->isHidden(); });
    const bool isNamed = isFloating() || (m_style == Title::Shown && !hasTab);
    m_grip->setText(isNamed ? windowTitle() : QString());
}

void Dock::showMenu(QPoint globalPoint)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(isFloating() ? "Dock this panel" : "Float this panel", this,
                    [this] { setFloating(!isFloating()); });
    menu->addAction("Close this panel", this, &QWidget::close);
    menu->popup(globalPoint);
}

void Dock::closeEvent(QCloseEvent* event)
{
    QDockWidget::closeEvent(event);
    emit closedByUser();
}

Dock* dockAt(const QTabBar& bar, int index)
{
    // Qt stores the dock's address with its tab.
    const auto address = bar.tabData(index).value<quintptr>();
    for (Dock* dock : bar.parent()->findChildren<Dock*>(Qt::FindDirectChildrenOnly)) {
        if (reinterpret_cast<quintptr>(static_cast<QWidget*>(dock)) == address)
            return dock;
    }
    return nullptr;
}

Arrangement arrangementOf(const QMainWindow& window, std::vector<PlacedPanels> others)
{
    QList<Dock*> single = window.findChildren<Dock*>(Qt::FindDirectChildrenOnly);
    for (const QTabBar* bar : window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        const Dock* front = bar->isHidden() ? nullptr : dockAt(*bar, bar->currentIndex());
        if (!front || front->isHidden() || front->isFloating())
            continue;
        PlacedPanels& group = others.emplace_back(PlacedPanels{{}, front->name(), bar->geometry() | front->geometry()});
        for (int index = 0; index < bar->count(); ++index) {
            if (Dock* dock = dockAt(*bar, index);
                dock && !dock->isHidden() && !dock->isFloating() && single.removeOne(dock))
                group.panels << dock->name();
        }
    }
    Arrangement arrangement;
    for (const Dock* dock : single) {
        if (!dock->isHidden() && dock->isFloating())
            arrangement.floating[dock->name()] = dock->geometry();
        else if (!dock->isHidden())
            others.push_back({{dock->name()}, dock->name(), dock->geometry()});
    }
    std::erase_if(others, [](const PlacedPanels& group) { return group.panels.isEmpty(); });
    arrangement.docked = regionOf(std::move(others));
    return arrangement;
}

} // namespace walkerscope::ui
