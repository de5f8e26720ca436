#include "app/window/shell/Dock.h"

#include "inspector/model/style/Theme.h"

#include <QPainter>

namespace walkerscope::ui {

class Dock::Grip : public QWidget {
public:
    void setText(const QString& text)
    {
        if (std::exchange(m_text, text) != text)
            updateGeometry();
        update();
    }

    QSize sizeHint() const override { return {60, m_text.isEmpty() ? 5 : 28}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        painter.setFont(Theme::font(Theme::Font::Strong));
        painter.drawText(rect().adjusted(11, 3, 0, 0), Qt::AlignVCenter, m_text);
    }

private:
    QString m_text;
};

Dock::Dock(const QString& name, QWidget* content, QMainWindow* window, Title title)
    : QDockWidget(name, window), m_window(window), m_grip(new Grip), m_title(title)
{
    setObjectName(name.toLower() + "Dock");
    setWidget(content);
    m_grip->setCursor(Qt::OpenHandCursor);
    m_grip->setToolTip("Drag to move " + name + ". The View menu hides and shows it.");
    setTitleBarWidget(m_grip);
    connect(
        this, &QDockWidget::visibilityChanged, this,
        [this] {
            for (QDockWidget* dock : m_window->findChildren<QDockWidget*>())
                static_cast<Dock*>(dock)->refreshTitle();
        },
        Qt::QueuedConnection);
    connect(this, &QDockWidget::topLevelChanged, this, &Dock::refreshTitle, Qt::QueuedConnection);
    connect(this, &QDockWidget::dockLocationChanged, this, &Dock::refreshTitle, Qt::QueuedConnection);
    refreshTitle();
}

void Dock::refreshTitle()
{
    const bool hasTab = std::ranges::any_of(m_window->tabifiedDockWidgets(this),
                                            [](const QDockWidget* other) { return !other->isHidden(); });
    const bool named = isFloating() || (m_title == Title::Shown && !hasTab);
    m_grip->setText(named ? windowTitle() : QString());
}

} // namespace walkerscope::ui
