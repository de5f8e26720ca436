#include "app/window/source/DebuggerItems.h"

#include <QDesktopServices>
#include <QUrl>

namespace walkerscope::ui {
namespace {

/// Returns the cursor's script if it is a file on this computer. A script that came in a bundle has only a name.
const enforce::Script* editableScript(const ScriptModel& model)
{
    const sim::Scripts* scripts = model.scripts();
    const enforce::Script* script = scripts && !scripts->folders.empty() ? scripts->find(model.cursor().file) : nullptr;
    return script && script->path != scripts->nameOf(*script) ? script : nullptr;
}

} // namespace

MenuItems debuggerItems(ScriptModel& scripts)
{
    using enum Direction;
    using Stride = ScriptModel::Stride;
    const auto hasScripts = [&scripts] { return scripts.scripts() != nullptr; };
    const auto hasRun = [&scripts] { return scripts.lines() != nullptr; };
    const auto stepping = [&scripts, hasRun](const char* name, const char* text, const char* keys, Direction direction,
                                             Stride stride) {
        return MenuItem{name, text, keys, [&scripts, direction, stride] { scripts.step(direction, stride); }, hasRun};
    };
    const auto option = [&scripts, hasRun](const char* name, const char* text, bool ScriptModel::Options::* flag) {
        const auto toggle = [&scripts, flag] {
            ScriptModel::Options options = scripts.options();
            options.*flag = !(options.*flag);
            scripts.setOptions(options);
        };
        return MenuItem{name, text, "", toggle, hasRun, [&scripts, flag] { return scripts.options().*flag; }};
    };
    const auto openInEditor = [&scripts] {
        if (const enforce::Script* script = editableScript(scripts))
            QDesktopServices::openUrl(QUrl::fromLocalFile(qs(absolute(Path(script->path)).string())));
        else
            throw Error("This script is not a file on this computer.");
    };
    return {
        {"toggleBreakpoint", "Set or remove a breakpoint", "F9",
         [&scripts] { scripts.toggleBreakpoint(scripts.cursor()); }, hasRun},
        {"continue", "Continue to a breakpoint", "F5", [&scripts] { scripts.continueRun(Forward); }, hasRun},
        {"continueBack", "Continue back to a breakpoint", "Shift+F5", [&scripts] { scripts.continueRun(Backward); },
         hasRun},
        {"runToLine", "Run to the line", "Ctrl+F5", [&scripts] { scripts.runToCursor(Forward); }, hasRun},
        {"runBackToLine", "Run back to the line", "Ctrl+Shift+F5", [&scripts] { scripts.runToCursor(Backward); },
         hasRun},
        {"clearBreakpoints", "Remove all breakpoints", "", [&scripts] { scripts.clearBreakpoints(); }, hasRun},
        {},
        stepping("stepInto", "Step into", "F11", Forward, Stride::Into),
        stepping("stepOver", "Step over", "F10", Forward, Stride::Over),
        stepping("stepOut", "Step out", "F12", Forward, Stride::Out),
        stepping("stepBackInto", "Step back into", "Shift+F11", Backward, Stride::Into),
        stepping("stepBackOver", "Step back over", "Ctrl+F10", Backward, Stride::Over),
        stepping("stepBackOut", "Step back out", "Shift+F12", Backward, Stride::Out),
        {},
        option("stepIntoGame", "Step into the game's code and WKS_Record", &ScriptModel::Options::stepsIntoGame),
        option("stayOnMachine", "Stop only on the selected machine", &ScriptModel::Options::staysOnMachine),
        {},
        {"findInSource", "Find in the scripts…", "Ctrl+Shift+F", [&scripts] { emit scripts.searchWanted(); },
         hasScripts},
        {"editScript", "Open the script in your editor", "", openInEditor, hasScripts},
    };
}

} // namespace walkerscope::ui
