#include "inspector/views/panels/ViewBar.h"

#include "inspector/model/MachineFolding.h"
#include "inspector/views/controls/CommandPalette.h"
#include "inspector/views/controls/Style.h"

#include <QGuiApplication>
#include <QStyle>

namespace walkerscope::ui {
namespace {

constexpr std::size_t mostChips = 4;

} // namespace

ViewBar::ViewBar(Session& session, QMenu* more, QWidget* parent)
    : QWidget(parent), m_session(session), m_chipRow(new QHBoxLayout), m_overflow(toolButton("More", "chip"))
{
    auto* frame = new QFrame;
    frame->setProperty("role", "card");
    auto* modes = new QHBoxLayout(frame);
    modes->setContentsMargins({});
    modes->setSpacing(0);
    constexpr std::array titles{"Single", "Ghosts", "Side by side"};
    constexpr std::array tips{"One machine", "The other machines as ghosts", "Up to four side by side"};
    for (std::size_t i = 0; i < m_modes.size(); ++i) {
        const QString name = viewModeNames[i];
        m_modes[i] = toolButton(titles[i], "flat");
        m_modes[i]->setObjectName(name + "Mode");
        m_modes[i]->setToolTip(tips[i]);
        m_modes[i]->setCheckable(true);
        m_modes[i]->setAutoExclusive(true);
        modes->addWidget(m_modes[i]);
        connect(m_modes[i], &QToolButton::clicked, this, [this, i] { m_session.setMode(static_cast<ViewMode>(i)); });
    }
    QToolButton* layers = toolButton("⋯", "flat");
    layers->setToolTip("Layers and camera");
    layers->setAccessibleName(layers->toolTip());
    layers->setPopupMode(QToolButton::InstantPopup);
    layers->setMenu(more);
    modes->addWidget(layers);

    m_overflow->setObjectName("moreMachines");
    m_overflow->setToolTip("Search for a machine. Machines that differ come first.");
    connect(m_overflow, &QToolButton::clicked, this, &ViewBar::searchMachines);
    m_chipRow->setSpacing(4);
    auto* layout = new QHBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addLayout(m_chipRow);
    layout->addWidget(m_overflow);
    layout->addWidget(frame);
    session.onChange(Session::Selection | Session::Findings, this, [this] { rebuildChips(); });
    session.onChange(Session::Picture, this, [this] { refresh(); });
    rebuildChips();
}

void ViewBar::fitInto(int width)
{
    layout()->activate();
    int modesWidth = 0;
    for (const QToolButton* mode : m_modes)
        modesWidth += mode->isHidden() ? mode->sizeHint().width() : 0;
    const bool fits = sizeHint().width() + modesWidth <= width;
    if (fits != m_modes.front()->isHidden())
        return;
    for (QToolButton* mode : m_modes)
        mode->setVisible(fits);
    m_modes.front()->parentWidget()->layout()->activate();
    layout()->activate();
}

std::vector<MachineId> ViewBar::differingFirst() const
{
    std::vector<MachineId> machines = m_session.recording().machineOrder();
    const std::set<MachineId> differing = differingMachines(m_session);
    if (machines.size() > mostChips)
        std::ranges::stable_partition(machines, [&](MachineId machine) {
            return machine == m_session.recording().server() || differing.contains(machine);
        });
    return machines;
}

void ViewBar::searchMachines()
{
    const std::set<MachineId> differing = differingMachines(m_session);
    std::vector<CommandPalette::Entry> entries;
    for (const MachineId machine : differingFirst()) {
        // Capture the name and not the id, since another run may begin while the list is open.
        const auto pick = [this, name = m_session.recording().machines()[machine].name] {
            if (const auto found = m_session.recording().findMachine(name))
                choose(*found);
        };
        entries.push_back({m_session.nameOf(machine), differing.contains(machine) ? "differs" : "", pick});
    }
    (new CommandPalette(std::move(entries), "Machine name", window()))->show();
}

void ViewBar::rebuildChips()
{
    std::vector<MachineId> machines = differingFirst();
    m_overflow->setVisible(machines.size() > mostChips);
    if (machines.size() > mostChips) {
        m_overflow->setText(qformat("{} more", machines.size() - (mostChips - 1)));
        machines.resize(mostChips - 1);
        if (std::ranges::count(machines, m_session.machine()) == 0)
            machines.back() = m_session.machine();
    }
    for (; m_chips.size() > machines.size(); m_chips.pop_back())
        delete m_chips.back().second;
    for (std::size_t i = 0; i < machines.size(); ++i) {
        if (i == m_chips.size()) {
            QToolButton* chip = m_chips.emplace_back(0, toolButton({}, "chip")).second;
            chip->setCheckable(true);
            chip->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
            chip->setIconSize({12, 12});
            chip->setToolTip("Show this machine. Ctrl+click shows or hides it beside the others.");
            connect(chip, &QToolButton::clicked, this, [this, i] { choose(m_chips[i].first); });
            m_chipRow->addWidget(chip);
            chip->show();
        }
        auto& [machine, chip] = m_chips[i];
        machine = machines[i];
        chip->setObjectName("machine " + m_session.nameOf(machine));
        chip->setText(withoutMnemonic(fontMetrics().elidedText(m_session.nameOf(machine), Qt::ElideMiddle, 90)));
        chip->setIcon(iconOf(Glyph::Dot, m_session.colours().ofMachine(machine)));
    }
    refresh();
}

void ViewBar::refresh()
{
    const std::vector<MachineId> shown = m_session.shownMachines();
    for (const auto& [machine, chip] : m_chips) {
        chip->setChecked(machine == m_session.machine());
        const bool away = m_session.view().mode != ViewMode::Single && std::ranges::count(shown, machine) == 0;
        if (chip->property("away") != away) {
            chip->setProperty("away", away);
            chip->style()->polish(chip);
        }
    }
    m_modes[static_cast<std::size_t>(m_session.view().mode)]->setChecked(true);
}

void ViewBar::choose(MachineId machine)
{
    const bool isAway =
        m_session.view().mode != ViewMode::Single && std::ranges::count(m_session.shownMachines(), machine) == 0;
    const bool toggles = QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier);
    if (isAway || toggles)
        m_session.showOrHideBeside(machine);
    if (!toggles)
        m_session.selectMachine(machine);
    refresh();
}

} // namespace walkerscope::ui
