#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "recordings/bundle/Clip.h"

namespace walkerscope::commands {
namespace {

Exit rewrite(const Arguments& arguments)
{
    const std::string input = arguments.text("FILE");
    const Path output = arguments.text("--output");
    const Document document = openDocument(input, Recording::Validation::WholeFile);
    guardFrom(arguments, {input}).require(output, OutputKind::Recording);
    catchInterrupts();
    writeClip(*document.recording, allTicks, createFileWhole(output), ProgressLine("repairing").progress());
    return withLosses(Exit::Yes, document, input);
}

} // namespace

Command repair()
{
    return {"repair",
            "Copy all that is whole in a damaged recording, and list what is not",
            {fileOption, outputOption("FILE", "The recording to write"), forceOption},
            rewrite};
}

} // namespace walkerscope::commands
