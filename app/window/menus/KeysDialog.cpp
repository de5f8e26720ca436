#include "app/window/menus/KeysDialog.h"

#include "inspector/views/KindViews.h"
#include "inspector/views/controls/Style.h"

#include <QDialog>
#include <QGridLayout>
#include <QScreen>
#include <QScrollArea>

namespace walkerscope::ui {

namespace {

struct KeyGroup {
    QString title;
    /// Pairs of a description and its keys.
    std::vector<std::pair<QString, QString>> lines{};
};

void collectKeys(const QMenu& menu, KeyGroup& group)
{
    for (const QAction* action : menu.actions()) {
        const std::pair line(action->iconText().remove("…").section(':', 0, 0),
                             action->shortcut().toString(QKeySequence::NativeText));
        if (action->menu())
            collectKeys(*action->menu(), group);
        else if (!line.second.isEmpty() && std::ranges::count(group.lines, line) == 0)
            group.lines.push_back(line);
    }
}

std::vector<KeyGroup> keyGroupsOf(const QMenuBar& bar)
{
    std::vector<KeyGroup> groups;
    for (const QAction* menu : bar.actions())
        collectKeys(*menu->menu(), groups.emplace_back(KeyGroup{menu->iconText()}));
    const auto& driving = KindViewTable::ofDefaultKind().controls.keys;
    groups.push_back({"Driving", {driving.begin(), driving.end()}});
    groups.push_back({"Mouse",
                      {{"What you can do with it", "Right-click"},
                       {"Orbit", "Drag"},
                       {"Pan", "Right or Shift+drag"},
                       {"Zoom the viewport", "Wheel"},
                       {"Zoom the timeline", "Ctrl+wheel"},
                       {"Pan the timeline", "Middle drag"},
                       {"Choose a range", "Shift+drag"},
                       {"Plot a field of State", "Double-click"},
                       {"Go to the line that wrote a value", "Click it"},
                       {"Enlarge a plot or instrument", "Double-click"}}});
    std::erase_if(groups, [](const KeyGroup& group) { return group.lines.empty(); });
    return groups;
}

} // namespace

void showKeysDialog(const QMenuBar& bar, QWidget* parent)
{
    constexpr int columns = 3;
    const std::vector<KeyGroup> groups = keyGroupsOf(bar);
    int lineCount = 0;
    for (const KeyGroup& group : groups)
        lineCount += 1 + static_cast<int>(group.lines.size());

    auto* page = new QWidget;
    auto* row = new QHBoxLayout(page);
    row->setContentsMargins(18, 8, 18, 14);
    row->setSpacing(24);
    QGridLayout* grid = nullptr;
    int placed = 0;
    for (const auto& [title, lines] : groups) {
        // A group begins a new column if most of it would lie past the column's share.
        if (!grid || (placed + static_cast<int>(lines.size()) / 2) * columns > lineCount * row->count()) {
            grid = new QGridLayout;
            grid->setAlignment(Qt::AlignTop);
            grid->setVerticalSpacing(2);
            row->addLayout(grid);
        }
        grid->addWidget(plainLabel(title, "heading"), grid->rowCount(), 0, 1, 2);
        for (const auto& [description, keys] : lines) {
            grid->addWidget(plainLabel(description), grid->rowCount(), 0);
            grid->addWidget(plainLabel(keys, "title"), grid->rowCount() - 1, 1, Qt::AlignRight);
        }
        placed += 1 + static_cast<int>(lines.size());
    }
    auto* scroll = new QScrollArea;
    scroll->setAccessibleName("Keys");
    scroll->setWidget(page);
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("keysDialog");
    dialog->setWindowTitle("Keys");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* frame = new QVBoxLayout(dialog);
    frame->setContentsMargins({});
    frame->addWidget(scroll);
    page->adjustSize();
    dialog->resize((page->size() + QSize(12, 4)).boundedTo(parent->screen()->availableSize() - QSize(30, 70)));
    dialog->show();
}

} // namespace walkerscope::ui
