#include "inspector/walker/controls/KeyboardDriver.h"

#include <QApplication>
#include <QKeyEvent>

namespace walkerscope::ui {

KeyboardDriver::KeyboardDriver(Session& session, Playback& playback, QWidget* window)
    : QObject(window), m_session(session), m_playback(playback), m_window(window)
{
    qApp->installEventFilter(this);
    session.onChange(Session::NewRecording, this, [this] { m_held.clear(); });
}

void KeyboardDriver::act(const char* action, EntityId entity, Values keys)
{
    keys.add("action", action).add("walker", m_session.recording().entityName(entity));
    m_session.send({.command = Control::Command::Action, .action = std::move(keys)});
}

void KeyboardDriver::steer()
{
    const auto axis = [this](int more, int less) {
        return static_cast<double>(m_held.count(more)) - static_cast<double>(m_held.count(less));
    };
    act("drive", m_driven,
        Values().add("throttle", axis(Qt::Key_W, Qt::Key_S)).add("steer", axis(Qt::Key_D, Qt::Key_A)));
}

bool KeyboardDriver::eventFilter(QObject* watched, QEvent* event)
{
    // A key that is released in another window sends no event here, so release all keys now.
    if ((event->type() == QEvent::WindowDeactivate || event->type() == QEvent::Hide) && watched == m_window &&
        !std::exchange(m_held, {}).empty())
        steer();
    if ((event->type() != QEvent::KeyPress && event->type() != QEvent::KeyRelease) || !watched->isWidgetType())
        return false;
    const auto* press = static_cast<QKeyEvent*>(event);
    const auto* widget = static_cast<QWidget*>(watched);
    const int key = press->key();
    if (event->type() == QEvent::KeyRelease) {
        if (!press->isAutoRepeat() && m_held.erase(key) > 0)
            steer();
        return false;
    }
    const bool steers = key == Qt::Key_W || key == Qt::Key_A || key == Qt::Key_S || key == Qt::Key_D;
    if ((!steers && key != Qt::Key_Q && key != Qt::Key_E) || press->modifiers() != Qt::NoModifier ||
        !m_window->isVisible() || widget->window() != m_window->window() ||
        widget->testAttribute(Qt::WA_InputMethodEnabled) || widget->inherits("QMenuBar") || !m_session.takesControl() ||
        !m_session.isGrowing())
        return false;
    if (press->isAutoRepeat())
        return true;
    m_playback.toEnd();
    if (steers) {
        m_driven = m_held.empty() ? m_session.entity() : m_driven;
        m_held.insert(key);
        steer();
    } else if (key == Qt::Key_Q) {
        act("jump", m_session.entity());
    } else {
        const State* state = m_session.state(m_session.recording().server().value_or(-1), m_session.entity());
        act(state && state->orZero(fields::body::parkWish) ? "unpark" : "park", m_session.entity());
    }
    return true;
}

} // namespace walkerscope::ui
