#pragma once

#include "inspector/model/Session.h"

#include <QWidget>

namespace walkerscope::ui {

class MainWindow;

/// Shows one plot or instrument over the whole window below its top bar. It deletes itself when it closes.
class Enlargement : public QWidget {
public:
    /// Enlarges the named instrument or, if the name is empty, the plot at index `plot`.
    Enlargement(MainWindow& window, const std::string& instrument, int plot);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void cover();

    MainWindow& m_window;
};

} // namespace walkerscope::ui
