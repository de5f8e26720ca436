#pragma once

#include "inspector/views/controls/FormDialog.h"

class QComboBox;

namespace walkerscope::ui {

class MainWindow;

/// Asks for the addresses of publishers, and offers the recent ones.
class AttachDialog : public FormDialog {
public:
    explicit AttachDialog(MainWindow& window);

private:
    void submit() override;

    MainWindow& m_window;
    QComboBox* m_addresses;
};

/// Attaches in a new tab, to addresses with spaces or commas between them, and remembers them. Throws Error.
void attachTo(MainWindow& window, const QString& addresses);

} // namespace walkerscope::ui
