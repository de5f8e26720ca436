#pragma once

#include "inspector/model/Playback.h"
#include "inspector/model/jobs/Worker.h"

#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace walkerscope::ui {

/// Returns the source's state and details, such as "Live" and "built-in tour · 4.2 s behind · recording".
std::pair<QString, QString> describeSource(const Session& session, const Playback& playback);

/// The top bar: the source and its state, the playback buttons, the clock, and the progress of long jobs.
class TopBar : public QWidget {
public:
    /// `report` is the action of the button at the bar's right end.
    TopBar(Session& session, Playback& playback, QAction* report);

    /// Shows the worker's progress when it has been busy for a moment, with a way to cancel.
    void watch(Worker& worker);

private:
    QWidget* makeTransport();
    QWidget* makeWork();
    void refreshButtons();
    void refreshWork();

    Session& m_session;
    Playback& m_playback;
    std::array<QToolButton*, 5> m_buttons{};
    QToolButton* m_speed = nullptr;
    QWidget* m_work = nullptr;
    QLabel* m_workLabel = nullptr;
    QProgressBar* m_workShare = nullptr;
    std::vector<Worker*> m_workers;
    Worker* m_shownWorker = nullptr;
    QTimer m_workTimer;
};

} // namespace walkerscope::ui
