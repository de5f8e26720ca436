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

Exit takeScreenshot(const ViewOptions& options)
{
    const std::string& name = options.file;
    const Path output = options.output;
    guardFrom(options, {name}).require(output, OutputKind::Other);
    const QSize size = sizeFrom(options, ui::MainWindow::usualSize);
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
    if (const QString problem = tab.viewportArea().viewport().accessibleDescription(); !problem.isEmpty())
        printMessage("no 3D picture: " + problem.toStdString());
    writeFileWhole(output, ui::pngOf(window.picture().scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)));
    return status;
}

} // namespace

void addScreenshot(CLI::App& program)
{
    CLI::App& command = addCommand(program, "screenshot", "Save a picture of the window at one tick");
    ViewOptions& options = runWith(command, takeScreenshot);
    addFile(command, options);
    addOutput(command, options, "PNG", "The picture to write");
    addText(command, "--tick", "TICK", options.tick,
            "A tick or a time; default the first with an entity, or a bundle's playhead");
    addFinding(command, options);
    addViewOptions(command, options);
    addForce(command, options);
}

} // namespace walkerscope::commands
