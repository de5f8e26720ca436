#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "recordings/bundle/Clip.h"

namespace walkerscope::commands {
namespace {

Exit rewrite(const Options& options)
{
    const std::string& input = options.file;
    const Path output = options.output;
    const Document document = openDocument(input, Recording::Validation::WholeFile, ProgressLine("reading").progress());
    guardFrom(options, {input}).require(output, OutputKind::Recording);
    catchInterrupts();
    writeClip(*document.recording, allTicks, createFileWhole(output), ProgressLine("repairing").progress());
    return withLosses(Exit::Yes, document, input);
}

} // namespace

void addRepair(CLI::App& program)
{
    CLI::App& command =
        addCommand(program, "repair", "Copy the intact parts of a damaged recording, and list what is lost");
    Options& options = runWith(command, rewrite);
    addFile(command, options);
    addOutput(command, options, "FILE", "The recording to write");
    addForce(command, options);
}

} // namespace walkerscope::commands
