#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "app/cli/commands/Windows.h"
#include "app/window/Application.h"
#include "app/window/Film.h"
#include "inspector/analysis/Judge.h"
#include "inspector/views/panels/Style.h"

namespace walkerscope::commands {

namespace {

Exit render(const Arguments& arguments)
{
    const std::string name = arguments.text("FILE");
    guardFrom(arguments, {name}).require(arguments.text("--output"), OutputKind::Other);
    const QSize size = sizeFrom(arguments, ui::Film::usualSize);
    ui::FileInput input = ui::readFileInput(name);
    const TickRange ticks =
        rangeFrom(arguments, *input.document.recording).intersected(input.document.recording->ticks());
    if (ticks.empty())
        throw Error(name + " has no frames in those ticks");
    ui::Film::findEncoder();
    const Exit status = withLosses(Exit::Yes, input.document, name, ticks);

    const auto application = ui::startApplication();
    catchInterrupts();
    analysis::Verdict verdict =
        input.verdict ? *input.verdict
                      : analysis::judge(*input.document.recording, {}, ProgressLine("checking").progress());
    ui::Session session;
    session.open(std::move(input.document.recording), {}, std::move(input.view));
    session.setVerdict(std::move(verdict));
    applyViewOptions(arguments, session);
    ui::applyStyle(session.theme());
    ui::Film film(session, ticks, arguments.text("--output"), size);
    ProgressLine line("rendering");
    for (const Progress progress = line.progress(); film.advance();)
        progress.report(film.share());
    return status;
}

} // namespace

Command video()
{
    return {"video",
            "Render a range of ticks to an MP4 file, through ffmpeg",
            {fileOption, outputOption("MP4", "The video to write"), fromOption, toOption, entityOption, machineOption,
             modeOption, plotOption, themeOption, sizeOption, forceOption},
            render};
}

} // namespace walkerscope::commands
