#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "app/cli/commands/Windows.h"
#include "app/window/Application.h"
#include "app/window/MainWindow.h"

namespace walkerscope::commands {

namespace {

/// Below this the panels would squeeze the viewport out, so a smaller picture is drawn larger and scaled down.
constexpr QSize leastWindow{1120, 630};

Exit shoot(const Arguments& arguments)
{
    const std::string name = arguments.text("FILE");
    const Path output = arguments.text("--output");
    guardFrom(arguments, {name}).require(output, OutputKind::Other);
    const QSize size = sizeFrom(arguments, ui::MainWindow::usualSize);
    ui::FileInput input = ui::readFileInput(name);
    const Recording& recording = *input.document.recording;
    const auto tick = arguments.tick("--tick", recording.header().tickRate);
    if (tick && !recording.ticks().contains(*tick))
        throw Error(fmt::format("--tick {} lies outside the recording, which has ticks {} to {}", *tick,
                                recording.ticks().first, recording.ticks().last));
    const Tick shown = tick.value_or(input.view.playhead);
    const Exit status = withLosses(Exit::Yes, input.document, name, {shown, shown});

    const auto application = ui::startApplication();
    ui::Workbench bench({}, {});
    ui::MainWindow window(bench);
    window.setAttribute(Qt::WA_DontShowOnScreen);
    window.resize(size.expandedTo(leastWindow) == size
                      ? size
                      : size.scaled(leastWindow, Qt::KeepAspectRatioByExpanding).boundedTo({8192, 8192}));
    window.show();
    bench.sources.open(std::move(input));
    ui::runUntil([&bench] { return bench.isIdle(); });
    if (arguments.has("--finding"))
        bench.session.focusOn(findingFrom(arguments, bench.session.verdict()));
    if (tick)
        bench.session.seek(*tick);
    applyViewOptions(arguments, bench.session);
    window.settle();
    if (const QString problem = window.stage().viewport().accessibleDescription(); !problem.isEmpty())
        printMessage("no 3D picture: " + problem.toStdString());
    savePicture(window.picture().scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation), output);
    return status;
}

} // namespace

Command screenshot()
{
    return {"screenshot",
            "Save a picture of the window at one tick",
            {fileOption,
             outputOption("PNG", "The picture to write"),
             {"--tick", Option::Optional, "TICK",
              "A tick or a time; default the first with a walker, or a bundle's playhead"},
             findingOption,
             entityOption,
             machineOption,
             modeOption,
             plotOption,
             themeOption,
             sizeOption,
             forceOption},
            shoot};
}

} // namespace walkerscope::commands
