#include "app/cli/Console.h"
#include "app/cli/WindowOptions.h"
#include "app/cli/commands/Commands.h"
#include "app/window/shell/Application.h"
#include "app/window/shell/MainWindow.h"
#include "inspector/model/scene/ModelLibrary.h"

namespace walkerscope::commands {

namespace {

/// Below this size the panels would squeeze the viewport out, so a smaller picture is drawn larger and scaled down.
constexpr QSize leastWindow{1120, 630};

constexpr QSize usualPanel{900, 500};

struct ScreenshotOptions : ViewOptions {
    std::string panel;
};

/// Takes a panel out of its dock, so that it can have any size, and returns a picture of it. Throws Error.
QPixmap pictureOfPanel(ui::RunTab& tab, const std::string& name, QSize size)
{
    const QList<ui::Dock*>& docks = tab.panels().docks();
    auto found = std::ranges::find(docks, ui::qs(name), &ui::Dock::name);
    if (found == docks.end()) {
        found = std::ranges::find_if(docks, [&name](const ui::Dock* dock) {
            return dock->windowTitle().compare(ui::qs(name), Qt::CaseInsensitive) == 0;
        });
    }
    if (found == docks.end()) {
        std::vector<std::string> names;
        for (const ui::Dock* dock : docks)
            names.push_back(dock->name().toStdString());
        throw Error(unknownName("panel", name, names));
    }
    tab.layouts().reveal((*found)->name());
    QWidget* panel = (*found)->widget();
    panel->setParent(&tab);
    panel->setFixedSize(size);
    panel->move(0, 0);
    panel->show();
    tab.settle();
    return tab.picture(*panel);
}

Exit takeScreenshot(const ScreenshotOptions& options)
{
    const std::string& name = options.file;
    const Path output = options.output;
    guardFrom(options, {name}).require(output, OutputKind::Other);
    const bool isPanel = options.has("--panel");
    const QSize size = sizeFrom(options, isPanel ? usualPanel : ui::MainWindow::usualSize);
    ui::FileInput input = ui::readFileInput(name);
    const std::vector<ModelReference> models = applyProfileFrom(options, *input.document.recording);
    if (options.has("--profile"))
        input.verdict.reset();
    const Recording& recording = *input.document.recording;
    const bool hasTick = options.has("--tick");
    const Tick shown = hasTick ? tickFrom("--tick", options.tick, recording) : input.view.playhead;
    if (hasTick && !recording.ticks().contains(shown))
        throw Error(fmt::format("--tick {} lies outside the recording, which has ticks {} to {}", shown,
                                recording.ticks().first, recording.ticks().last));
    const Exit status = withLosses(Exit::Yes, input.document, name, {shown, shown});

    const auto application = ui::startApplication();
    ui::MainWindow window({}, {});
    window.setAttribute(Qt::WA_DontShowOnScreen);
    if (isPanel)
        window.resize(ui::MainWindow::usualSize);
    else
        window.resize(size.expandedTo(leastWindow) == size
                          ? size
                          : size.scaled(leastWindow, Qt::KeepAspectRatioByExpanding).boundedTo({8192, 8192}));
    ui::RunTab& tab = window.open(std::move(input));
    ui::RunModel& model = tab.model();
    model.session.models().useProfile(models);
    window.show();
    window.settle();
    std::ranges::for_each(model.session.models().models().problems, printMessage);
    if (options.has("--finding"))
        model.session.focusOn(findingFrom(options, model.session.verdict()));
    if (hasTick)
        model.session.seek(shown);
    applyViewOptions(options, model.session);
    window.settle();
    const QPixmap picture = isPanel ? pictureOfPanel(tab, options.panel, size) : window.picture();
    const bool hasViewport = !isPanel || options.panel == "viewport";
    if (const QString problem = tab.viewportArea().viewport().accessibleDescription();
        hasViewport && !problem.isEmpty())
        printMessage("no 3D picture: " + problem.toStdString());
    writeFileWhole(output, ui::pngOf(picture.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)));
    return status;
}

} // namespace

void addScreenshot(CLI::App& program)
{
    CLI::App& command = addCommand(program, "screenshot", "Save a picture of the window, or of one panel, at one tick");
    ScreenshotOptions& options = runWith(command, takeScreenshot);
    addFile(command, options);
    addOutput(command, options, "PNG", "The picture to write");
    addText(command, "--tick", "TICK", options.tick,
            "A tick or a time; default the first with an entity, or a bundle's playhead");
    addFinding(command, options);
    addText(command, "--panel", "NAME", options.panel, "Show only this panel, such as state or timeline");
    addViewOptions(command, options);
    addForce(command, options);
}

} // namespace walkerscope::commands
