#include "app/window/shell/PageTabs.h"

#include "inspector/model/text/Strings.h"
#include "inspector/views/controls/Style.h"

#include <QMouseEvent>

namespace walkerscope::ui {

PageTabs::PageTabs()
{
    setObjectName("pageTabs");
    setAccessibleName("Open runs");
    setMovable(true);
    setExpanding(false);
    setElideMode(Qt::ElideRight);
    setIconSize({12, 12});
    setSelectionBehaviorOnRemove(SelectPreviousTab);
}

void PageTabs::addPage(QWidget* page, const QString& title, bool canClose)
{
    const int index = [&] {
        const QSignalBlocker quiet(this);
        return addTab(title);
    }();
    setTabData(index, QVariant::fromValue(page));
    if (!canClose)
        return;
    QToolButton* close = toolButton("✕", "flat");
    close->setObjectName("closeTab");
    close->setAccessibleName("Close this tab");
    close->setFocusPolicy(Qt::NoFocus);
    close->setFixedSize(18, 18);
    connect(close, &QToolButton::clicked, page, [this, page] { emit closeWanted(page); });
    setTabButton(index, RightSide, close);
}

QWidget* PageTabs::pageAt(int index) const
{
    return tabData(index).value<QWidget*>();
}

int PageTabs::indexOf(const QWidget* page) const
{
    int index = count() - 1;
    while (index >= 0 && pageAt(index) != page)
        --index;
    return index;
}

void PageTabs::describe(const QWidget* page, const QString& title, const QColor& dot, const QString& toolTip)
{
    constexpr int widestTitle = 190;
    const int index = indexOf(page);
    setTabText(index, withoutMnemonic(fontMetrics().elidedText(title.simplified(), Qt::ElideMiddle, widestTitle)));
    setTabIcon(index, dot.isValid() ? iconOf(Glyph::Dot, dot) : QIcon());
    setTabToolTip(index, plainToolTip(toolTip));
}

QSize PageTabs::minimumTabSizeHint(int index) const
{
    // Tabs shrink to this width before they begin to scroll.
    constexpr int leastWidth = 92;
    return tabSizeHint(index).boundedTo({leastWidth, QWIDGETSIZE_MAX});
}

void PageTabs::mouseReleaseEvent(QMouseEvent* event)
{
    QTabBar::mouseReleaseEvent(event);
    if (QWidget* page = pageAt(tabAt(event->pos())); page && event->button() == Qt::MiddleButton)
        emit closeWanted(page);
}

void PageTabs::contextMenuEvent(QContextMenuEvent* event)
{
    if (QWidget* page = pageAt(event->reason() == QContextMenuEvent::Mouse ? tabAt(event->pos()) : currentIndex()))
        emit menuWanted(page, event->globalPos());
}

} // namespace walkerscope::ui
