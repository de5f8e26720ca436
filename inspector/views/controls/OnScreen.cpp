#include "inspector/views/controls/OnScreen.h"

#include <QEvent>

namespace walkerscope::ui {
namespace {

class ScreenWatcher : public QObject {
public:
    ScreenWatcher(QWidget& widget, std::function<void(bool)> react)
        : QObject(&widget), m_widget(widget), m_react(std::move(react))
    {
        widget.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        const QEvent::Type type = event->type();
        if (type == QEvent::Show && watched == &m_widget) {
            // Moving an ancestor is what brings a dock's tab to the front.
            for (QWidget* around = m_widget.parentWidget(); around; around = around->parentWidget())
                around->installEventFilter(this);
        }
        // A widget that is being destroyed is hidden first, and must not react to that.
        if (type == QEvent::Hide)
            QMetaObject::invokeMethod(this, &ScreenWatcher::look, Qt::QueuedConnection);
        else if (type == QEvent::Show || type == QEvent::Move || type == QEvent::Resize)
            look();
        return false;
    }

private:
    void look()
    {
        if (const bool shown = isOnScreen(m_widget); std::exchange(m_isShown, shown) != shown)
            m_react(shown);
    }

    QWidget& m_widget;
    std::function<void(bool)> m_react;
    bool m_isShown = false;
};

} // namespace

bool isOnScreen(const QWidget& widget)
{
    const QWidget* window = widget.window();
    return widget.isVisible() && window->rect().intersects({widget.mapTo(window, QPoint()), widget.size()});
}

void watchOnScreen(QWidget& widget, const std::function<void(bool)>& react)
{
    new ScreenWatcher(widget, react);
}

void onChangeWhileShown(const Session& session, int aspects, QWidget& widget, const std::function<void()>& react)
{
    struct Status {
        bool isShown = false;
        bool isOutdated = true;
    };
    const auto status = std::make_shared<Status>();
    const auto catchUp = [status, react] {
        if (status->isShown && std::exchange(status->isOutdated, false))
            react();
    };
    watchOnScreen(widget, [status, catchUp](bool isShown) {
        status->isShown = isShown;
        catchUp();
    });
    session.onChange(aspects, &widget, [status, catchUp] {
        status->isOutdated = true;
        catchUp();
    });
}

} // namespace walkerscope::ui
