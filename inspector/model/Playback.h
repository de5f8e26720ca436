#pragma once

#include "inspector/model/Session.h"

#include <QElapsedTimer>
#include <QTimer>

namespace walkerscope::ui {

/// Moves the session's playhead: in real time, by steps, or following the newest tick of a live run.
class Playback : public QObject {
    Q_OBJECT

public:
    static constexpr double slowest = 1.0 / 16;
    static constexpr double fastest = 16;

    explicit Playback(Session& session);

    bool isPlaying() const;
    bool followsLive() const { return m_follows; }
    /// Returns the speed factor, which is negative in reverse.
    double speed() const { return m_direction * m_speed; }

    void toggle();
    void stop();
    /// Plays in that direction, or doubles the speed if it is already doing so.
    void shuttle(Direction direction);
    void setSpeed(double speed);
    /// Moves the playhead by `ticks`. At the last tick of a paused simulation, it steps the simulation instead.
    void step(Tick ticks);
    void toStart() { m_session.seek(0); }
    /// Moves the playhead to the last tick, and follows a live run from there.
    void toEnd();
    /// Moves the playhead to the selected entity's next or previous event, on any machine.
    void toEvent(Direction direction);
    /// Loops the focused finding, from just before its cause until the difference is plain. Stopping ends the loop.
    void replayFinding();
    bool isReplaying() const { return m_replayed.has_value(); }

signals:
    void changed();

private:
    void play(int direction);
    void advance();
    TickRange playedRange() const;
    void endReplay();

    Session& m_session;
    QTimer m_timer;
    QElapsedTimer m_clock;
    double m_speed = 1;
    int m_direction = 1;
    double m_tickFraction = 0; ///< The fraction of a tick that has elapsed but has not been played yet.
    bool m_follows = false;
    std::optional<TickRange> m_replayed;
};

} // namespace walkerscope::ui
