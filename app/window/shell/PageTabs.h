#pragma once

#include <QTabBar>

namespace walkerscope::ui {

/// The row of tabs beside the menus. Each tab stands for a page of the window.
class PageTabs : public QTabBar {
    Q_OBJECT

public:
    PageTabs();

    void addPage(QWidget* page, const QString& title, bool canClose);
    /// Returns null for an index that no tab has.
    QWidget* pageAt(int index) const;
    /// Returns -1 for a page that has no tab.
    int indexOf(const QWidget* page) const;
    /// An invalid colour gives no dot.
    void describe(const QWidget* page, const QString& title, const QColor& dot, const QString& toolTip);

    QSize minimumSizeHint() const override { return {40, sizeHint().height()}; }

signals:
    void closeWanted(QWidget* page);
    void menuWanted(QWidget* page, QPoint globalPoint);

protected:
    QSize minimumTabSizeHint(int index) const override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
};

} // namespace walkerscope::ui
