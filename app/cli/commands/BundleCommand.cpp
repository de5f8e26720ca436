#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/reports/BugReport.h"
#include "app/window/Application.h"

#include <QProcess>
#include <QTemporaryDir>

namespace walkerscope::commands {
namespace {

struct BundleOptions : Options {
    std::string title;
    std::string note;
    bool withSources = false;
};

/// The window at the report's tick; empty without a display. Another process takes it, since Qt ends one whose
/// display cannot be opened, and that must not cost the bundle.
Bytes screenshotFor(const BundleOptions& options, Tick tick)
{
    if (!ui::hasDisplay())
        return {};
    const auto application = ui::startHeadless();
    const QTemporaryDir folder;
    const QString picture = folder.filePath(members::screenshot);
    QStringList command{"screenshot", "-o", picture, "--tick", QString::number(tick)};
    if (options.has("--finding"))
        command << "--finding" << QString::number(options.finding);
    if (options.has("--profile"))
        command << "--profile" << QString::fromStdString(options.logs.profile);
    command << QFileInfo(QString::fromStdString(options.file)).absoluteFilePath();

    QProcess process;
    process.start(QCoreApplication::applicationFilePath(), command);
    process.waitForFinished(-1);
    if (QFile file(picture); file.open(QIODevice::ReadOnly))
        return file.readAll().toStdString();
    printMessage("the bundle has no screenshot, since the window could not be opened");
    return {};
}

Exit writeReport(const BundleOptions& options)
{
    const std::string& name = options.file;
    const Path output = options.output;
    guardFrom(options, {name}).require(output, OutputKind::Bundle);
    const Document document = documentFrom(options);
    const Recording& recording = *document.recording;
    catchInterrupts();

    BugReport report =
        draftReport(recording, document.bundle, verdictOn(document, ProgressLine("checking").progress()));
    if (options.has("--finding")) {
        report.finding = findingFrom(options, report.verdict);
        report.ticks = ticksAround(*report.finding, recording);
    }
    const TickRange asked = rangeFrom(options, recording);
    report.ticks = {options.has("--from") ? asked.first : report.ticks.first,
                    options.has("--to") ? asked.last : report.ticks.last};
    if (report.finding && !report.ticks.contains(report.finding->tick))
        throw Error("--from and --to leave out the finding, which is in tick " + std::to_string(report.finding->tick));
    report.playhead =
        report.ticks.intersected(recording.ticks()).clamp(report.finding ? report.finding->tick : report.playhead);
    report.title = options.has("--title") ? options.title : report.title;
    report.note = options.has("--note") ? options.note : report.note;
    if (options.withSources)
        addSources(report, recording,
                   *ScriptStore::forRecording(recording.header(), document.bundle ? &*document.bundle : nullptr,
                                              scriptsFrom(options)));
    report.screenshot = screenshotFor(options, report.playhead);

    writeBundle(makeBundle(recording, report, ProgressLine("bundling").progress()), *createFileWhole(output));
    return withLosses(Exit::Yes, document, name, report.ticks);
}

} // namespace

void addBundle(CLI::App& program)
{
    CLI::App& command = addCommand(program, "bundle", "Write a bug report that proves itself");
    BundleOptions& options = runWith(command, writeReport);
    addFile(command, options);
    addProfile(command, options);
    addOutput(command, options, "ZIP", "The bundle to write");
    addRange(command, options);
    addFinding(command, options);
    addText(command, "--title", "TEXT", options.title, "The report's title");
    addText(command, "--note", "TEXT", options.note, "What you saw, and what you expected");
    command.add_flag("--with-sources", options.withSources, "For a run of scripts: put the mod's files in too");
    addScriptFolders(command, options);
    addForce(command, options);
}

} // namespace walkerscope::commands
