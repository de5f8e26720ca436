#pragma once

#include "app/window/proof/VerifyModel.h"

#include <QScrollArea>

class QLabel;
class QProgressBar;
class QPushButton;

namespace walkerscope::ui {

/// Shows a bug report's title and note, and the verdict of the latest verification with its reasons.
class VerifyPanel : public QScrollArea {
public:
    VerifyPanel(Session& session, VerifyModel& model);

private:
    void showReport();
    void showVerdict();

    Session& m_session;
    VerifyModel& m_model;
    QLabel* m_title;
    QLabel* m_note;
    QLabel* m_question;
    QLabel* m_verdict;
    QLabel* m_reasons;
    QProgressBar* m_progress;
    QPushButton* m_verify;
    QPushButton* m_tryFix;
    QPushButton* m_cancel;
    QTimer m_clock; ///< Runs while a verification does.
};

} // namespace walkerscope::ui
