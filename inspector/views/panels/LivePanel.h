#pragma once

#include "inspector/model/Playback.h"
#include "inspector/model/jobs/Breakpoint.h"
#include "inspector/views/panels/ActionForm.h"

#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>
#include <QTimer>

namespace walkerscope::ui {

/// Returns whether the source accepts control commands, and is there to receive them.
bool canControl(const Session& session);

/// The Live panel: the controls for a simulation that accepts control commands, and breakpoints for any live source.
class LivePanel : public QScrollArea {
    Q_OBJECT

public:
    /// `extras` become buttons. They are the restart and save actions, which depend on scenarios.
    LivePanel(Session& session, Playback& playback, std::vector<ActionInfo> actions, const QList<QAction*>& extras);

    void togglePause();
    /// Applies the chosen click tool to the point.
    void aimAt(Vec3 from, Vec3 point, EntityId entity);

signals:
    void aimingChanged(bool aiming);

private:
    void addTransport(QVBoxLayout& layout, const QList<QAction*>& extras);
    void addNetwork(QVBoxLayout& layout);
    void addAiming(QVBoxLayout& layout);
    void addBreakpoints(QVBoxLayout& layout);
    /// Adds a palette command that shows the control and presses it, or gives it the focus.
    void addCommandFor(QWidget* control, const QString& title);
    void refresh();
    void refreshClients();
    /// Shows the latency and loss of the chosen clients, or "mixed" where they differ.
    void showLink();
    void act(const char* action, Values keys);

    Session& m_session;
    Playback& m_playback;
    Breakpoint m_pauses;
    Breakpoint m_bookmarks;
    QWidget* m_whenLive;
    QWidget* m_anyAction;
    QWidget* m_controls;
    QWidget* m_whileRunning;
    QLabel* m_note; ///< Why the controls are missing or disabled.
    QPushButton* m_pause = nullptr;
    QComboBox* m_speed = nullptr;
    QComboBox* m_client = nullptr;
    QSpinBox* m_latency = nullptr;
    QSpinBox* m_loss = nullptr;
    QComboBox* m_tool = nullptr;
    QTimer m_linkDelay; ///< Gives a change of a link time to show in the recording.
};

} // namespace walkerscope::ui
