#pragma once

#include "inspector/model/Session.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QToolButton>

namespace walkerscope::ui {

/// The buttons that select the machine, and how the other machines are shown with it.
class ViewBar : public QWidget {
public:
    /// `more` is the menu that the last button opens.
    ViewBar(Session& session, QMenu* more, QWidget* parent);

    /// Lays the bar out, without the buttons for the modes if it would otherwise be wider than this. The menu has them.
    void fitInto(int width);

private:
    std::vector<MachineId> differingFirst() const;
    void searchMachines();
    void rebuildChips();
    void refresh();
    void choose(MachineId machine);

    Session& m_session;
    QHBoxLayout* m_chipRow;
    std::vector<std::pair<MachineId, QToolButton*>> m_chips;
    QToolButton* m_overflow;
    std::array<QToolButton*, viewModeNames.size()> m_modes{};
};

} // namespace walkerscope::ui
