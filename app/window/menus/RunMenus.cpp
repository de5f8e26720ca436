#include "app/window/dialogs/AlignDialog.h"
#include "app/window/dialogs/CheckDialog.h"
#include "app/window/dialogs/FileDialogs.h"
#include "app/window/dialogs/SweepDialog.h"
#include "app/window/dialogs/VariationDialog.h"
#include "app/window/menus/MenuItem.h"
#include "app/window/shell/MainWindow.h"
#include "sim/scenario/BuiltIns.h"

#include <fmt/ranges.h>

namespace walkerscope::ui {

namespace {

void goToFinding(Session& session, Direction direction)
{
    const auto& findings = session.verdict().findings;
    const bool forward = direction == Direction::Forward;
    auto position = std::ranges::lower_bound(findings, session.playhead(), {}, &analysis::Finding::tick);
    // Several findings may share a tick.
    if (const auto& focused = session.focusedFinding(); focused && focused->tick == session.playhead()) {
        if (const auto same = std::ranges::find(findings, *focused); same != findings.end())
            position = same + (forward ? 1 : 0);
    }
    session.focusOn(findings[(position - findings.begin() + (forward ? 0 : findings.size() - 1)) % findings.size()]);
}

void askToRunAgain(MainWindow& window)
{
    RunModel& model = window.model();
    const auto run = [&model](const ScenarioInput& input) {
        model.comparisons.runAgain(input.scenario, input.overrides.empty()
                                                       ? "the same again"
                                                       : qformat("{}", fmt::join(input.overrides, ", ")));
    };
    auto* dialog = new VariationDialog("Run the same inputs again with…", "Run again",
                                       {scenarioSourceOf(model.session, model.sources)}, run, &window);
    dialog->useEveryChange();
    QObject::connect(dialog, &QDialog::rejected, &model.comparisons, [&model, before = model.session.otherRun()] {
        model.comparisons.stop();
        model.session.setOtherRun(before);
    });
    dialog->open();
    // Moves the dialog away from the viewport and the plots, which update with its sliders.
    dialog->move(window.mapToGlobal(window.rect().topRight()) + QPoint(-dialog->width(), 40));
}

void askToRestart(MainWindow& window)
{
    RunModel& model = window.model();
    std::vector<ScenarioSource> scenarios;
    if (const Recording& run = model.session.recording(); run.hasScenario())
        scenarios.push_back({run.scenario(), run.header().title + ", as it runs now", {}, model.sources.scripts()});
    for (const sim::BuiltInScenario& example : sim::builtInScenarios())
        scenarios.push_back({std::string(example.text), std::string(example.name)});
    const auto restart = [&model](ScenarioInput input) {
        if (model.sources.isEmbedded() && sim::findBuiltIn(input.source.name))
            model.sources.open(std::move(input));
        else
            model.session.send({.command = Control::Command::Restart, .scenario = input.scenario->text});
    };
    (new VariationDialog("Restart the simulation", "Restart", std::move(scenarios), restart, &window))->open();
}

} // namespace

MenuItems analysisItems(MainWindow& window)
{
    RunModel& model = window.model();
    Session& session = model.session;
    const auto hasFrames = [&session] { return session.machine() >= 0; };
    const auto hasFindings = [&session] { return !session.verdict().findings.empty(); };
    const auto find = [&window] {
        window.showDock("timeline");
        window.findBar().open();
    };
    const auto compare = [&] {
        chooseFilesToOpen(&window, session, "Compare with", "Recordings and bundles (*.wrec *.zip)",
                          [&](const std::vector<std::string>& paths) { model.comparisons.compareWith(paths.front()); });
    };
    const auto load = [&] {
        chooseFilesToOpen(&window, session, "Load checks", "Checks (*.toml)",
                          [&](const std::vector<std::string>& paths) {
                              for (const std::string& path : paths)
                                  loadChecks(session, path);
                          });
    };
    const auto isComparing = [&session] { return session.otherRun().recording != nullptr; };
    return {
        {"find", "Find or plot…", "Ctrl+F", find, hasFrames},
        {"findNext", "Find next", "F3", [&] { window.findBar().next(Direction::Forward); }, hasFrames},
        {"findPrevious", "Find previous", "Shift+F3", [&] { window.findBar().next(Direction::Backward); }, hasFrames},
        {"keepAsCheck", "Keep as a check…", "",
         [&] { (new CheckDialog(session, window.findBar().text(), &window))->open(); }, hasFrames},
        {"loadChecks", "Load checks…", "", load, hasFrames},
        {},
        {"nextFinding", "Next finding", "F4", [&] { goToFinding(session, Direction::Forward); }, hasFindings},
        {"previousFinding", "Previous finding", "Shift+F4", [&] { goToFinding(session, Direction::Backward); },
         hasFindings},
        {},
        {"runAgain", "Run again with…", "Ctrl+R", [&] { askToRunAgain(window); }, [&] { return hasScenario(session); }},
        {"sweep", "Sweep a value…", "", [&] { (new SweepDialog(model, &window))->show(); },
         [&] { return hasScenario(session); }},
        {"compare", "Compare with a recording…", "", compare, hasFrames},
        {"align", "Align the two runs…", "", [&] { (new AlignDialog(session, model.comparisons, &window))->open(); },
         isComparing},
        {"firstDifference", "Go to the first difference", "", [&] { model.comparisons.goToFirstDifference(); },
         [&] { return session.otherRun().firstDifference.has_value(); }},
        {"stopComparing", "Stop comparing", "", [&] { model.comparisons.stop(); }, isComparing},
    };
}

MenuItems liveItems(MainWindow& window)
{
    Session& session = window.model().session;
    return {
        {"pauseSimulation", "Pause or resume the simulation", "P", [&] { window.livePanel().togglePause(); },
         [&] { return session.takesControl() && session.isGrowing(); }},
        {"restart", "Restart…", "Ctrl+Shift+R", [&] { askToRestart(window); }, [&] { return session.takesControl(); }},
        {"showLive", "Network, driving and actions", "", [&] { window.showDock("live"); }},
    };
}

} // namespace walkerscope::ui
