#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "app/reports/BugReport.h"
#include "app/window/Application.h"

#include <QProcess>
#include <QTemporaryDir>

namespace walkerscope::commands {
namespace {

/// The window at the report's tick; empty without a display. Another process takes it, since Qt ends one whose
/// display cannot be opened, and that must not cost the bundle.
Bytes screenshotFor(const Arguments& arguments, Tick tick)
{
    if (!ui::hasDisplay())
        return {};
    const auto application = ui::startHeadless();
    const QTemporaryDir folder;
    const QString picture = folder.filePath(members::screenshot);
    QStringList command{"screenshot", "-o", picture, "--tick", QString::number(tick)};
    if (arguments.has("--finding"))
        command << "--finding" << QString::fromStdString(arguments.text("--finding"));
    command << QFileInfo(QString::fromStdString(arguments.text("FILE"))).absoluteFilePath();

    QProcess process;
    process.start(QCoreApplication::applicationFilePath(), command);
    process.waitForFinished(-1);
    if (QFile file(picture); file.open(QIODevice::ReadOnly))
        return file.readAll().toStdString();
    printMessage("the bundle has no screenshot, since the window could not be opened");
    return {};
}

Exit write(const Arguments& arguments)
{
    const std::string name = arguments.text("FILE");
    const Path output = arguments.text("--output");
    guardFrom(arguments, {name}).require(output, OutputKind::Bundle);
    const Document document = openDocument(name);
    const Recording& recording = *document.recording;
    catchInterrupts();

    BugReport report =
        draftReport(recording, document.bundle, verdictOn(document, ProgressLine("checking").progress()));
    if (arguments.has("--finding")) {
        report.finding = findingFrom(arguments, report.verdict);
        report.ticks = ticksAround(*report.finding, recording);
    }
    const TickRange asked = rangeFrom(arguments, recording);
    report.ticks = {arguments.has("--from") ? asked.first : report.ticks.first,
                    arguments.has("--to") ? asked.last : report.ticks.last};
    if (report.finding && !report.ticks.contains(report.finding->tick))
        throw Error("--from and --to leave out the finding, which is in tick " + std::to_string(report.finding->tick));
    report.playhead =
        report.ticks.intersected(recording.ticks()).clamp(report.finding ? report.finding->tick : report.playhead);
    report.title = arguments.text("--title", report.title);
    report.note = arguments.text("--note", report.note);
    report.screenshot = screenshotFor(arguments, report.playhead);

    writeBundle(makeBundle(recording, report, ProgressLine("bundling").progress()), *createFileWhole(output));
    return withLosses(Exit::Yes, document, name, report.ticks);
}

} // namespace

Command bundle()
{
    return {"bundle",
            "Write a bug report that proves itself",
            {fileOption,
             outputOption("ZIP", "The bundle to write"),
             fromOption,
             toOption,
             findingOption,
             {"--title", Option::Optional, "TEXT", "The report's title"},
             {"--note", Option::Optional, "TEXT", "What you saw, and what you expected"},
             forceOption},
            write};
}

} // namespace walkerscope::commands
