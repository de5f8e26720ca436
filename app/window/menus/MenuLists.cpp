#include "app/window/menus/MenuLists.h"

#include "app/window/shell/MainWindow.h"
#include "app/window/start/Examples.h"
#include "inspector/model/DiskCache.h"
#include "inspector/views/KindViews.h"
#include "inspector/views/controls/FormDialog.h"
#include "inspector/views/controls/Style.h"

namespace walkerscope::ui {

namespace {

void addSwitch(QMenu& menu, const QString& text, bool isOn, const std::function<void()>& toggle)
{
    QAction* action = menu.addAction(withoutMnemonic(text), &menu, toggle);
    action->setCheckable(true);
    action->setChecked(isOn);
}

} // namespace

void listRecent(QMenu& menu, MainWindow& window)
{
    const auto add = [&](const Path& path) {
        if (std::error_code ignored; exists(path, ignored))
            menu.addAction(withoutMnemonic(qs(path.filename().string())), &menu,
                           [&window, path] { window.openPath(path); })
                ->setToolTip(plainToolTip(qs(path.string())));
    };
    for (const QString& file : window.preferences().recent()) {
        if (const Path path = file.toStdString(); path.parent_path() != window.cache())
            add(path);
    }
    std::vector<Path> cached = cachedRecordings(window.cache());
    for (RunTab* tab : window.tabs())
        std::erase(cached, tab->session().source().file);
    cached.resize(std::min<std::size_t>(cached.size(), Preferences::mostRecent));
    if (!cached.empty()) {
        menu.addSeparator();
        menu.addAction("Runs that were not saved:")->setEnabled(false);
    }
    std::ranges::for_each(cached, add);
}

void listExamples(QMenu& menu, MainWindow& window)
{
    for (const Example& example : KindViewTable::ofDefaultKind().examples) {
        menu.addAction(qformat("{}: {}", example.scenario, example.title), &menu,
                       [&window, example] { openBuiltIn(window, example.scenario); })
            ->setToolTip(plainToolTip(example.sentence));
    }
}

void listMissions(QMenu& menu, RunModel& model)
{
    const auto timeOf = [](Tick tick) { return formatTime(tick, Header().tickRate, 0); };
    for (const auto& [file, ticks] : model.sources.missions()) {
        addSwitch(menu,
                  qformat("Mission {}: {} to {}", menu.actions().size() + 1, timeOf(ticks.first), timeOf(ticks.last)),
                  file == model.session.source().file, [&model, path = file] { model.sources.openPath(path); });
    }
}

void listShapeLayers(QMenu& menu, Session& session)
{
    for (const std::string& layer : session.recording().index().layers) {
        const std::string key = std::string(shapeLayerPrefix) + layer;
        addSwitch(menu, qs(layer), !session.view().hidden.contains(key),
                  [&session, key] { session.edit(Session::Picture, [&key](ViewState& view) { view.toggle(key); }); });
    }
}

void listPanels(QMenu& menu, RunTab& tab)
{
    for (const Dock* dock : tab.panels().docks())
        addSwitch(menu, dock->windowTitle(), !dock->isHidden(),
                  [&tab, name = dock->name()] { tab.layouts().togglePanel(name); });
}

void listSavedLayouts(QMenu& menu, RunTab& tab)
{
    using Shelf = Preferences::Shelf;
    Preferences& preferences = tab.model().preferences;
    const auto save = [&tab, &preferences](const QString& name) {
        if (name.isEmpty())
            throw Error("Give the layout a name.");
        preferences.keepLayout(Shelf::Named, tab.layouts().currentLayout(name));
    };
    menu.addAction("Save this layout…", &menu, [&tab, save] {
        ask({"Save this layout", "Its plots, camera and panels can then be put on any recording.", "", "Save", save},
            &tab);
    });
    const std::vector<Preferences::Layout> named = preferences.layouts(Shelf::Named);
    if (named.empty())
        return;
    menu.addSeparator();
    for (const Preferences::Layout& layout : named)
        menu.addAction(withoutMnemonic(layout.name), &menu, [&tab, layout] { tab.layouts().apply(layout); });
    // This submenu is last, so that the palette offers a layout before it offers to forget it.
    menu.addSeparator();
    QMenu* forget = menu.addMenu("Forget");
    for (const Preferences::Layout& layout : named) {
        forget->addAction(withoutMnemonic(layout.name), forget,
                          [&preferences, name = layout.name] { preferences.keepLayout(Shelf::Named, {name}); });
    }
}

void listOtherTabs(QMenu& menu, RunTab& tab)
{
    for (RunTab* other : tab.mainWindow().tabs()) {
        if (other == &tab || other->session().machine() < 0 || tab.session().machine() < 0)
            continue;
        menu.addAction("With the tab " + withoutMnemonic(other->session().source().name.left(80)), other,
                       [&tab, other] { tab.model().comparisons.compareWith(other->session()); });
    }
}

} // namespace walkerscope::ui
