#pragma once

#include "inspector/model/Playback.h"

#include <QWidget>

namespace walkerscope::ui {

/// Drives the selected walker of a live simulation: W A S D, Q to jump, E to park. Text fields take priority.
class KeyboardDriver : public QObject {
public:
    KeyboardDriver(Session& session, Playback& playback, QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void act(const char* action, EntityId entity, Values keys = {});
    void steer();

    Session& m_session;
    Playback& m_playback;
    QWidget* m_window;
    std::set<int> m_held;
    EntityId m_driven = noEntity; ///< The walker that the held keys move.
};

} // namespace walkerscope::ui
