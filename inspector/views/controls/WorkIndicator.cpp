#include "inspector/views/controls/WorkIndicator.h"

#include "inspector/model/jobs/Worker.h"
#include "inspector/views/controls/Style.h"

#include <QHBoxLayout>
#include <QProgressBar>

namespace walkerscope::ui {

WorkIndicator::WorkIndicator() : m_label(plainLabel({}, "muted")), m_share(new QProgressBar)
{
    setObjectName("work");
    m_share->setTextVisible(false);
    m_share->setFixedWidth(60);
    m_share->setAccessibleName("Progress");
    QToolButton* cancel = toolButton("Cancel", "flat");
    cancel->setObjectName("cancelWork");
    connect(cancel, &QToolButton::clicked, this, [this] {
        if (Worker* worker = awaited())
            worker->cancel();
    });
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 0, 6, 0);
    row->addWidget(m_label);
    row->addWidget(m_share);
    row->addWidget(cancel);
    m_clock.setInterval(250);
    connect(&m_clock, &QTimer::timeout, this, &WorkIndicator::refresh);
    hide();
}

void WorkIndicator::watch(const QList<Activity*>& activities)
{
    for (const Activity* activity : std::exchange(m_activities, {activities.begin(), activities.end()})) {
        if (activity)
            activity->disconnect(this);
    }
    for (const Activity* activity : activities)
        connect(activity, &Activity::changed, this, &WorkIndicator::react);
    react();
}

Worker* WorkIndicator::awaited() const
{
    for (const Activity* activity : m_activities) {
        if (activity && activity->awaited())
            return activity->awaited();
    }
    return nullptr;
}

void WorkIndicator::react()
{
    if (!isHidden() || !awaited())
        refresh();
    else if (!m_clock.isActive())
        m_clock.start();
}

void WorkIndicator::refresh()
{
    const Worker* worker = awaited();
    setVisible(worker != nullptr);
    if (!worker)
        return m_clock.stop();
    m_label->setText(worker->label());
    m_share->setValue(static_cast<int>(100 * worker->share()));
}

} // namespace walkerscope::ui
