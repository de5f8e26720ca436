#pragma once

#include "app/window/dialogs/SweepChart.h"
#include "app/window/model/RunModel.h"
#include "inspector/views/controls/ExpressionEdit.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPushButton;

namespace walkerscope::ui {

/// Sweeps the scenario that was open when the dialog was created. It stays open while the user inspects its runs.
class SweepDialog : public QDialog {
public:
    /// Throws Error.
    SweepDialog(RunModel& model, QWidget* parent);

    SweepChart& chart() { return *m_chart; }
    Worker& worker() { return m_worker; }

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct AxisRow {
        QComboBox* key;
        QLineEdit* values;
    };

    AxisRow makeAxisRow(const QString& name);
    void startOrCancel();
    void showProgress();
    QLayout* makeCsvButtons();
    void copyCsv();
    void saveCsv();

    RunModel& m_model;
    ScenarioSource m_source;
    std::array<AxisRow, 2> m_axes{};
    QComboBox* m_how;
    ExpressionEdit* m_measure;
    QPushButton* m_start;
    QLabel* m_status;
    SweepChart* m_chart;
    QPushButton* m_copy = nullptr;
    QPushButton* m_save = nullptr;
    Worker m_worker{m_model.session.activity()};
};

} // namespace walkerscope::ui
