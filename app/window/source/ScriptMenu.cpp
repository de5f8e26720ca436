#include "app/runs/Scaffolding.h"
#include "app/window/dialogs/FileDialogs.h"
#include "app/window/menus/MenuItem.h"
#include "app/window/shell/RunTab.h"

#include <QDesktopServices>
#include <QUrl>

namespace walkerscope::ui {

void askToScaffold(RunTab& tab, const std::string& className)
{
    RunModel& model = tab.model();
    chooseFileToSave(
        &tab, model.session.notices(), "Save the scenario as", qs(className + ".toml"),
        [&model, className, folders = *model.scripts.mod()](const Path& file) {
            model.sources.worker().start("Scaffolding", [&model, className, folders, file](const Progress&) {
                writeFileWhole(file, scaffoldFor(folders, className, file.parent_path()).text);
                return [&model, file, input = readScenarioInput(findScenario(file.string()))] {
                    model.sources.open(input);
                    model.session.notices().post(
                        {.text = "It calls nothing yet. Take the # from an action in it, and "
                                 "save: each save of the scenario or of a script runs it again.",
                         .title = qs("Saved " + file.filename().string()),
                         .offer = "Open it in your editor",
                         .accept = [file] {
                             QDesktopServices::openUrl(QUrl::fromLocalFile(qs(absolute(file).string())));
                         }});
                };
            });
        });
}

MenuItems scriptItems(RunTab& tab)
{
    using Stride = ScriptModel::Stride;
    RunModel& model = tab.model();
    const auto stepping = [&model](const char* name, const char* text, const char* keys, Direction direction,
                                   Stride stride) {
        return MenuItem{name, text, keys, [&model, direction, stride] { model.scripts.step(direction, stride); },
                        [&model] { return model.scripts.lines() != nullptr; }};
    };
    const auto chooseGame = [&] {
        chooseFolder(&tab, model.session.notices(), "The folder of the game's scripts", [&model](const Path& folder) {
            model.preferences.setGameScripts(folder);
            if (const auto& mod = model.scripts.mod())
                model.sources.openPath(mod->mods.front());
        });
    };
    return {
        {"gameScripts", "Choose the game's scripts…", "", chooseGame},
        {"showSource", "Show the source", "", [&] { tab.layouts().reveal("source"); },
         [&model] { return model.scripts.isActive(); }},
        {},
        stepping("stepInto", "Step into", "F11", Direction::Forward, Stride::Into),
        stepping("stepOver", "Step over", "F10", Direction::Forward, Stride::Over),
        stepping("stepOut", "Step out", "F12", Direction::Forward, Stride::Out),
        stepping("stepBackInto", "Step back into", "Shift+F11", Direction::Backward, Stride::Into),
        stepping("stepBackOver", "Step back over", "Ctrl+F10", Direction::Backward, Stride::Over),
        stepping("stepBackOut", "Step back out", "Shift+F12", Direction::Backward, Stride::Out),
    };
}

} // namespace walkerscope::ui
