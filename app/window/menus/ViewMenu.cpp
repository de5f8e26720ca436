#include "app/window/menus/MenuItem.h"
#include "app/window/shell/MainWindow.h"

namespace walkerscope::ui {

namespace {

template <typename Id>
Id following(const std::vector<Id>& all, Id current)
{
    return all[(std::ranges::find(all, current) - all.begin() + 1) % all.size()];
}

/// Cycles through the walkers, and the other entities that the selected machine has now.
void selectNextEntity(Session& session)
{
    const Frame* frame = session.frame(session.machine());
    std::vector<EntityId> entities;
    for (const EntityInfo& entity : session.recording().entities()) {
        if (entity.kind.empty() || entity.id == session.entity() ||
            (frame && !entity.isShot && copyIn(*frame, entity.id)))
            entities.push_back(entity.id);
    }
    session.select(following(entities, session.entity()));
}

} // namespace

MenuItems viewportItems(MainWindow& window)
{
    Session& session = window.model().session;
    const auto mode = [&session](const char* name, const char* text, const char* keys, ViewMode wanted) -> MenuItem {
        return {name, text,
                keys, [&session, wanted] { session.setMode(wanted); },
                {},   [&session, wanted] { return session.view().mode == wanted; }};
    };
    MenuItems items{
        mode("single", "One machine", "1", ViewMode::Single),
        mode("ghosts", "The others as ghosts", "2", ViewMode::Ghosts),
        mode("split", "Machines side by side", "3", ViewMode::Split),
        {"nextMachine", "Next machine", "C",
         [&] { session.selectMachine(following(session.recording().machineOrder(), session.machine())); },
         [&] { return session.machine() >= 0; }},
        {"nextWalker", "Next entity", "N", [&] { selectNextEntity(session); },
         [&] { return session.entity() != noEntity; }},
        {},
        {"frameSelection", "Frame the selection", "F", [&] { window.viewportArea().viewport().frameSelection(); }},
        {"frameEverything", "Frame everything", "Shift+F", [&] { window.viewportArea().viewport().frameEverything(); }},
        {"topView", "Toggle the top view", "T", [&] { window.viewportArea().viewport().lookFromTop(); }},
        {"measure",
         "Measure between two points",
         "U",
         [&] {
             Viewport& viewport = window.viewportArea().viewport();
             viewport.setMeasuring(!viewport.isMeasuring());
             if (viewport.isMeasuring())
                 session.notices().inform("Click two points or entities for their distance. U ends it.");
         },
         {},
         [&] { return window.isBuilt() && window.viewportArea().viewport().isMeasuring(); }},
        {"follow",
         "Follow the selection",
         "",
         [&] { window.viewportArea().viewport().setFollowing(!session.view().camera.follows); },
         {},
         [&] { return session.view().camera.follows; }},
    };
    for (const Layer& layer : allLayers()) {
        const auto toggle = [layer](ViewState& view) { view.toggle(layer.name); };
        items.push_back({layer.name,
                         QString("Layers/") + layer.title,
                         layer.key,
                         [&session, toggle] { session.edit(Session::Picture, toggle); },
                         {},
                         [&session, layer] { return session.view().shows(layer); }});
    }
    return items;
}

MenuItems windowItems(MainWindow& window)
{
    RunModel& model = window.model();
    const auto theme = [&model](const char* name, const char* text, const Theme& wanted) -> MenuItem {
        const auto choose = [&model, &wanted] {
            Theme::setCurrent(wanted);
            model.session.restyle();
            model.preferences.setTheme(wanted);
        };
        return {name, text, "", choose, {}, [&model, &wanted] { return &Theme::current() == &wanted; }};
    };
    const auto foldAll = [&window] {
        ViewportArea& viewportArea = window.viewportArea();
        const QStringList all = viewportArea.instruments();
        viewportArea.setFolded(viewportArea.folded() == all ? QStringList() : all);
    };
    return {
        {"foldInstruments", "Fold or open all instruments", "H", foldAll},
        {"resetLayout", "Reset the layout", "", [&] { window.resetLayout(); }},
        {"showNetwork", "Show the network", "Ctrl+N", [&] { window.showDock("network"); }},
        theme("darkTheme", "Theme/Dark", Theme::dark()),
        theme("lightTheme", "Theme/Light", Theme::light()),
        {},
        {"zoomIn", "Zoom the timeline in", "+", [&] { window.timeline().zoom(0.5); }},
        {"zoomOut", "Zoom the timeline out", "-", [&] { window.timeline().zoom(2); }},
        {"zoomRange", "Zoom to the range", "Z", [&] { window.timeline().showTicks(chosenTicks(model.session)); },
         [&] { return model.session.view().range.has_value(); }},
        {"zoomAll", "Show the whole run", "0", [&] { window.timeline().showAll(); }},
        {"removePlots", "Remove all plots", "",
         [&] { model.session.edit(Session::Plots, [](ViewState& view) { view.plots.clear(); }); },
         [&] { return !model.session.view().plots.empty(); }},
    };
}

} // namespace walkerscope::ui
