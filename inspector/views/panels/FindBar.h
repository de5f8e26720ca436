#pragma once

#include "inspector/model/Worker.h"
#include "inspector/views/panels/ExpressionEdit.h"

#include <QCheckBox>
#include <QLabel>

namespace walkerscope::ui {

/// Finds where a condition holds and steps through those places, or plots a number.
class FindBar : public QWidget {
public:
    FindBar(Session& session, QAction* keepAsCheck);

    void open();
    void next(Direction direction);
    QString text() const { return m_edit->text(); }
    Worker& worker() { return m_worker; }

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// None after a mistake, which it shows.
    std::optional<analysis::Expression> read(bool asNumber);
    void search();
    void plot();
    void goTo(Direction direction);
    void dismiss();

    Session& m_session;
    ExpressionEdit* m_edit;
    QCheckBox* m_selectedOnly;
    QLabel* m_result;
    std::optional<std::size_t> m_current;
    Worker m_worker;
};

} // namespace walkerscope::ui
