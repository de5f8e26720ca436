#pragma once

#include "app/window/model/RunModel.h"
#include "inspector/views/controls/FormDialog.h"

class QRadioButton;
class QSpinBox;

namespace walkerscope::ui {

/// Asks what to hunt in and for how long, and starts the hunt.
class HuntDialog : public FormDialog {
public:
    HuntDialog(RunModel& model, QWidget* parent);

private:
    void submit() override;

    RunModel& m_model;
    QRadioButton* m_inThisRun;
    QSpinBox* m_runs;
    QSpinBox* m_seed;
};

} // namespace walkerscope::ui
