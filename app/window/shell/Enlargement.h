#pragma once

#include "inspector/model/Session.h"

#include <QWidget>

namespace walkerscope::ui {

class RunTab;

/// Shows one plot or instrument over all panels of a tab. It deletes itself when it closes.
class Enlargement : public QWidget {
public:
    /// Enlarges the named instrument or, if the name is empty, the plot at index `plot`.
    Enlargement(RunTab& tab, const std::string& instrument, int plot);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget& m_covered;
};

} // namespace walkerscope::ui
