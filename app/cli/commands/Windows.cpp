#include "app/cli/commands/Windows.h"

#include "app/cli/Console.h"
#include "app/cli/commands/Shared.h"
#include "app/window/Application.h"
#include "app/window/MainWindow.h"
#include "inspector/model/Cache.h"
#include "protocol/model/Text.h"
#include "recordings/bundle/Clip.h"

namespace walkerscope::commands {

namespace {

template <typename Names>
std::size_t choiceFrom(const Arguments& arguments, const std::string& key, const Names& names)
{
    const auto chosen = std::ranges::find(names, asciiLower(arguments.text(key)));
    if (chosen == names.end())
        throw Error(unknownName(key.substr(2), arguments.text(key), {names.begin(), names.end()}));
    return chosen - names.begin();
}

/// Leaves out the logs that the game has yet to write.
std::vector<Path> filesOf(const LogOptions& options)
{
    std::vector<Path> files{options.profile};
    for (const std::string& log : options.logs) {
        try {
            std::ranges::copy(logFiles({{log}}), std::back_inserter(files));
        } catch (const Error&) {
            continue;
        }
    }
    return files;
}

std::vector<Path> filesOf(const ui::Input& input, const LogOptions& followed)
{
    if (const auto* file = std::get_if<ui::FileInput>(&input))
        return {file->path};
    if (const auto* scenario = std::get_if<ui::ScenarioInput>(&input))
        return {scenario->source.file};
    const auto* logs = std::get_if<ui::LogInput>(&input);
    return filesOf(logs ? logs->options : followed);
}

} // namespace

std::vector<Option> withWindowOptions(std::vector<Option> options)
{
    options.push_back({"--quit-after", Option::Optional, "SECONDS", "Close the window by itself"});
    options.push_back({"--save-screenshot", Option::Optional, "PNG", "On closing, save a picture of the window"});
    options.push_back({"--save-recording", Option::Optional, "FILE", "On closing, save the recording"});
    options.push_back(forceOption);
    return options;
}

Exit runWindow(ui::Input input, const Arguments& arguments, const LogOptions& followed)
{
    const auto seconds = arguments.number("--quit-after", 0, 1e6);
    const OutputGuard guard = guardFrom(arguments, filesOf(input, followed));
    const Path screenshot = arguments.text("--save-screenshot");
    const Path recording = arguments.text("--save-recording");
    if (arguments.has("--save-screenshot"))
        guard.require(screenshot, OutputKind::Other);
    if (arguments.has("--save-recording"))
        guard.require(recording, OutputKind::Recording);
    const auto application = ui::startApplication();
    ui::Workbench bench(ui::Preferences::usualFile(), ui::cacheFolder());
    ui::MainWindow window(bench);
    window.show();
    bench.sources.open(std::move(input));
    bench.sources.offerAbandoned();

    catchInterrupts();
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, &window, [&window] {
        if (interrupted() && window.close())
            QApplication::exit();
    });
    watch.start(200);
    if (seconds)
        QTimer::singleShot(qRound(*seconds * 1000), Qt::PreciseTimer, &window, &QWidget::close);
    QApplication::exec();

    // A file that the user asked for is finished first, unless Ctrl+C says not to.
    ui::runUntil([&bench] { return !bench.outputs.worker().isBusy() || interrupted(); });
    // Guarded again, since the window may have been open for hours.
    if (!screenshot.empty()) {
        guard.require(screenshot, OutputKind::Other);
        savePicture(window.picture(), screenshot);
    }
    if (!recording.empty()) {
        guard.require(recording, OutputKind::Recording);
        writeClip(bench.session.recording(), allTicks, createFileWhole(recording));
    }
    return Exit::Yes;
}

void applyViewOptions(const Arguments& arguments, ui::Session& session)
{
    const Recording& recording = session.recording();
    if (arguments.has("--walker"))
        session.select(pickEntities(recording, {arguments.text("--walker")}).front());
    if (arguments.has("--machine"))
        session.selectMachine(pickMachines(recording, {arguments.text("--machine")}).front());
    if (arguments.has("--mode"))
        session.setMode(static_cast<ui::ViewMode>(choiceFrom(arguments, "--mode", ui::viewModeNames)));
    if (arguments.has("--theme"))
        session.setTheme(choiceFrom(arguments, "--theme", std::array{"dark", "light"}) == 0 ? ui::Theme::dark()
                                                                                            : ui::Theme::light());
    for (const std::string& name : arguments.commaList("--plot")) {
        const FieldInfo* field = recording.fields().find(name);
        if (!field)
            throw Error(unknownName("field", name, recording.fields().names(FieldScope::Entity)));
        session.addPlot({field->scope == FieldScope::Machine ? "" : recording.entityName(session.entity()), name});
    }
}

QSize sizeFrom(const Arguments& arguments, QSize usual)
{
    if (!arguments.has("--size"))
        return usual;
    const std::string text = asciiLower(arguments.text("--size"));
    const auto parts = split(text, 'x');
    const QSize size = parts.size() == 2
                           ? QSize(parseNumber<int>(parts[0]).value_or(0), parseNumber<int>(parts[1]).value_or(0))
                           : QSize();
    if (size.expandedTo({16, 16}).boundedTo({8192, 8192}) != size)
        throw Error(fmt::format("--size must be like 1920x1080, each from 16 to 8192, not {}", inQuotes(text)));
    return size;
}

void savePicture(const QPixmap& picture, const Path& path)
{
    writeFileWhole(path, ui::pngOf(picture));
}

} // namespace walkerscope::commands
