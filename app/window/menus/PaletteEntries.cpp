#include "app/window/menus/PaletteEntries.h"

#include "app/window/shell/RunTab.h"
#include "inspector/model/ListedFields.h"

#include <QMenuBar>
#include <QPointer>

namespace walkerscope::ui {

namespace {

void collectCommands(const QList<QAction*>& actions, const QString& path, QSet<QAction*>& seen,
                     std::vector<CommandPalette::Entry>& entries)
{
    for (QAction* action : actions) {
        if (action->isSeparator() || !action->isEnabled() || !action->isVisible() || seen.contains(action))
            continue;
        seen << action;
        const QString name = path + action->iconText().section('\t', 0, 0);
        if (QMenu* menu = action->menu()) {
            emit menu->aboutToShow();
            collectCommands(menu->actions(), name + " › ", seen, entries);
            continue;
        }
        entries.push_back({name, action->shortcut().toString(QKeySequence::NativeText), [action = QPointer(action)] {
                               if (action)
                                   action->trigger();
                           }});
    }
}

} // namespace

std::vector<CommandPalette::Entry> commandsOf(const QMenuBar& bar)
{
    std::vector<CommandPalette::Entry> entries;
    QSet<QAction*> seen;
    collectCommands(bar.actions(), {}, seen, entries);
    return entries;
}

std::vector<CommandPalette::Entry> choicesOf(RunTab& tab)
{
    Session& session = tab.session();
    const Recording& recording = session.recording();
    std::vector<CommandPalette::Entry> entries;
    QSet<QAction*> seen;
    for (const Dock* dock : tab.panels().docks()) {
        const std::size_t first = entries.size();
        collectCommands(dock->widget()->actions(), dock->windowTitle() + " › ", seen, entries);
        for (CommandPalette::Entry& entry : std::span(entries).subspan(first)) {
            entry.run = [&tab, panel = dock->name(), run = entry.run] {
                tab.layouts().reveal(panel);
                run();
            };
        }
    }
    collectCommands(tab.timeline().actions(), "Timeline › ", seen, entries);
    // Choices are stored by name, since another run may begin while the palette is open.
    const auto addChoice = [&](const char* what, std::string ViewState::* member, const std::string& name) {
        entries.push_back({qformat("{} › {}", what, name), {}, [&session, member, name] {
                               session.edit(Session::Selection, [&](ViewState& view) { view.*member = name; });
                           }});
    };
    for (const EntityInfo& entity : recording.entities()) {
        if (entity.kind.empty() || entity.ticks.contains(session.playhead()))
            addChoice(entity.kind.empty() ? "Walker" : entity.kind.c_str(), &ViewState::entity, entity.name);
    }
    for (const MachineId machine : recording.machineOrder())
        addChoice("Machine", &ViewState::machine, recording.machines()[machine].name);
    for (const Bookmark& bookmark : session.view().bookmarks)
        entries.push_back({"Bookmark › " + qs(bookmark.note), session.timeOf(bookmark.tick),
                           [&session, tick = bookmark.tick] { session.seek(tick); }});
    for (FieldId id = 0; id < recording.fields().size() && session.machine() >= 0; ++id) {
        const FieldInfo& field = recording.fields()[id];
        const Plot plot{field.scope == FieldScope::Machine ? "" : recording.entityName(session.entity()), field.name};
        if (isListed(field))
            entries.push_back({"Plot › " + qs(field.name), {}, [&session, plot] { session.addPlot(plot); }});
    }
    return entries;
}

} // namespace walkerscope::ui
