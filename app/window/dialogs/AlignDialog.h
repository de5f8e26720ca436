#pragma once

#include "app/window/model/Comparisons.h"
#include "inspector/views/controls/FormDialog.h"

class QComboBox;
class QDoubleSpinBox;

namespace walkerscope::ui {

/// Aligns the other run with the session's: on the first event of a kind, on a bookmark that both have, or by hand.
class AlignDialog : public FormDialog {
public:
    AlignDialog(const Session& session, Comparisons& comparisons, QWidget* parent);

private:
    void submit() override;

    const Session& m_session;
    Comparisons& m_comparisons;
    QComboBox* m_on; ///< An item's data is a kind of event, or a shift.
    QDoubleSpinBox* m_seconds;
};

} // namespace walkerscope::ui
