#pragma once

#include "app/window/proof/HuntModel.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace walkerscope::ui {

/// Shows a hunt's progress, and lists its cases as they are found.
class HuntPanel : public QWidget {
    Q_OBJECT

public:
    HuntPanel(Session& session, HuntModel& model);

signals:
    void caseChosen(const walkerscope::Path& bundle);

private:
    class Cases;

    QString statusText() const;
    void refresh();

    HuntModel& m_model;
    Cases* m_cases;
    QLabel* m_status;
    QProgressBar* m_progress;
    QPushButton* m_start;
    QPushButton* m_cancel;
    QPushButton* m_folder;
};

} // namespace walkerscope::ui
