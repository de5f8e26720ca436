#pragma once

#include "inspector/model/jobs/Activity.h"

#include <QPointer>
#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace walkerscope::ui {

/// Shows the progress of a job that has kept the user waiting for a moment, with a button that cancels it.
class WorkIndicator : public QWidget {
public:
    WorkIndicator();

    /// Shows the jobs of these activities, instead of the previous ones.
    void watch(const QList<Activity*>& activities);

private:
    Worker* awaited() const;
    void react();
    void refresh();

    QList<QPointer<Activity>> m_activities;
    QLabel* m_label;
    QProgressBar* m_share;
    QTimer m_clock;
};

} // namespace walkerscope::ui
