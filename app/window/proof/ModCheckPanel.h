#pragma once

#include "app/window/proof/ModCheckModel.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace walkerscope::ui {

/// Lists what the hunt has found in a mod, what has been fixed since, and how far it got in each class.
class ModCheckPanel : public QWidget {
    Q_OBJECT

public:
    ModCheckPanel(Session& session, ModCheckModel& model);

private:
    class Rows;

    QString statusText() const;
    void refresh();

    ModCheckModel& m_model;
    Rows* m_rows;
    QLabel* m_status;
    QPushButton* m_longer;
    QPushButton* m_cancel;
    QPushButton* m_files;
    QPushButton* m_game;
};

} // namespace walkerscope::ui
