#pragma once

#include "inspector/model/Session.h"

#include <QElapsedTimer>
#include <QTimer>

namespace walkerscope::ui {

/// Moves the session's playhead: by the clock, by steps, or with the edge of a live run.
class Playback : public QObject {
    Q_OBJECT

public:
    static constexpr double slowest = 1.0 / 16;
    static constexpr double fastest = 16;

    explicit Playback(Session& session);

    bool isPlaying() const;
    bool followsLive() const { return m_follows; }
    /// Negative in reverse.
    double speed() const { return m_direction * m_speed; }

    void toggle();
    void stop();
    /// Plays that way, or twice as fast if it already does.
    void shuttle(Direction direction);
    void setSpeed(double speed);
    /// Past the edge of a paused simulation, it steps the simulation.
    void step(Tick ticks);
    void toStart() { m_session.seek(0); }
    /// And follows a live run from there.
    void toEnd();
    /// Of the selected entity, on any machine.
    void toEvent(Direction direction);

signals:
    void changed();

private:
    void play(int direction);
    void advance();
    TickRange playedRange() const;

    Session& m_session;
    QTimer m_timer;
    QElapsedTimer m_clock;
    double m_speed = 1;
    int m_direction = 1;
    double m_owed = 0; ///< The part of a tick that has passed.
    bool m_follows = false;
};

} // namespace walkerscope::ui
