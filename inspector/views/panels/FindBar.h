#pragma once

#include "inspector/model/Worker.h"
#include "inspector/views/panels/ConditionEdit.h"

#include <QCheckBox>
#include <QLabel>

namespace walkerscope::ui {

/// Finds where a condition holds, and steps through those places.
class FindBar : public QWidget {
public:
    explicit FindBar(Session& session);

    void open();
    void next(Direction direction);
    Worker& worker() { return m_worker; }

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void search();
    void goTo(Direction direction);
    void dismiss();

    Session& m_session;
    ConditionEdit* m_edit;
    QCheckBox* m_selectedOnly;
    QLabel* m_result;
    std::optional<std::size_t> m_current;
    Worker m_worker;
};

} // namespace walkerscope::ui
