#pragma once

#include "inspector/model/Session.h"

#include <QWidget>

namespace walkerscope::ui {

class MainWindow;

/// One plot or instrument over all of the window below its top bar. It deletes itself when it closes.
class Enlargement : public QWidget {
public:
    /// The instrument of that name, or without one the plot at that place.
    Enlargement(MainWindow& window, const std::string& instrument, int plot);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void cover();

    MainWindow& m_window;
};

} // namespace walkerscope::ui
