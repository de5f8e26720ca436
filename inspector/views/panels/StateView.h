#pragma once

#include "inspector/model/items/StateItems.h"

#include <QTableView>

namespace walkerscope::ui {

/// The table of the State panel.
class StateView : public QTableView {
public:
    StateView(Session& session, StateItems& items, const char* name);

    /// Selects the field's row, and scrolls to it and to the start of its group.
    void showField(const std::string& field);
    void togglePins();
    void plotSelection();
    void copySelection();
    /// Asks for the script's line that wrote the current value.
    void pickValue(const QModelIndex& index);
    void keyboardSearch(const QString&) override {}

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    /// Returns the rows of the selected fields, from the top.
    std::vector<int> selectedFieldRows() const;
    /// If the machine's column is out of view, moves it next to the server's, which it is compared with.
    void bringIntoView(MachineId machine);
    void measureNames();
    void shareWidth();

    Session& m_session;
    StateItems& m_items;
    int m_widestName = 0; ///< In pixels, with the name's margins.
};

} // namespace walkerscope::ui
