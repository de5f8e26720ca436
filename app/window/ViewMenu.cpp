#include "app/window/MainWindow.h"
#include "app/window/MenuItem.h"

namespace walkerscope::ui {

namespace {

template <typename Id>
Id following(const std::vector<Id>& all, Id present)
{
    return all[(std::ranges::find(all, present) - all.begin() + 1) % all.size()];
}

void selectNextEntity(Session& session)
{
    std::vector<EntityId> entities(session.recording().entities().size());
    std::ranges::transform(session.recording().entities(), entities.begin(), &EntityInfo::id);
    session.select(following(entities, session.entity()));
}

} // namespace

MenuItems viewportItems(MainWindow& window)
{
    Session& session = window.bench().session;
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
        {"nextWalker", "Next walker", "N", [&] { selectNextEntity(session); },
         [&] { return session.entity() != noEntity; }},
        {},
        {"frameSelection", "Frame the selection", "F", [&] { window.stage().viewport().frameSelection(); }},
        {"frameEverything", "Frame all walkers", "Shift+F", [&] { window.stage().viewport().frameEverything(); }},
        {"topView", "From the top, or back", "T", [&] { window.stage().viewport().lookFromTop(); }},
        {"follow",
         "Follow the selected walker",
         "",
         [&] { window.stage().viewport().setFollowing(!session.view().camera.follows); },
         {},
         [&] { return session.view().camera.follows; }},
    };
    for (std::size_t i = 0; i < layerNames.size(); ++i) {
        const auto layer = static_cast<Layer>(i);
        const auto toggle = [layer](ViewState& view) {
            if (view.hidden.erase(layer) == 0)
                view.hidden.insert(layer);
        };
        items.push_back({layerNames[i].first,
                         QString("Layers/") + layerNames[i].second,
                         layer == Layer::Ranges ? "R" : "",
                         [&session, toggle] { session.edit(Session::Picture, toggle); },
                         {},
                         [&session, layer] { return session.view().shows(layer); }});
    }
    return items;
}

MenuItems windowItems(MainWindow& window)
{
    Workbench& bench = window.bench();
    const auto theme = [&bench](const char* name, const char* text, const Theme& wanted) -> MenuItem {
        const auto choose = [&bench, &wanted] {
            bench.session.setTheme(wanted);
            bench.preferences.setTheme(wanted);
        };
        return {name, text, "", choose, {}, [&bench, &wanted] { return &bench.session.theme() == &wanted; }};
    };
    const auto foldAll = [&window] {
        Stage& stage = window.stage();
        const QStringList all(instrumentNames.begin(), instrumentNames.end());
        stage.setFolded(stage.folded() == all ? QStringList() : all);
    };
    return {
        {"foldInstruments", "Fold or open all instruments", "H", foldAll},
        {"resetLayout", "Reset the layout", "", [&] { window.resetLayout(); }},
        theme("darkTheme", "Theme/Dark", Theme::dark()),
        theme("lightTheme", "Theme/Light", Theme::light()),
        {},
        {"zoomIn", "Zoom the timeline in", "+", [&] { window.timeline().zoom(0.5); }},
        {"zoomOut", "Zoom the timeline out", "-", [&] { window.timeline().zoom(2); }},
        {"zoomRange", "Zoom to the range", "Z", [&] { window.timeline().showTicks(chosenTicks(bench.session)); },
         [&] { return bench.session.view().range.has_value(); }},
        {"zoomAll", "Show the whole run", "0", [&] { window.timeline().showAll(); }},
        {"removePlots", "Remove all plots", "",
         [&] { bench.session.edit(Session::Plots, [](ViewState& view) { view.plots.clear(); }); },
         [&] { return !bench.session.view().plots.empty(); }},
    };
}

} // namespace walkerscope::ui
