#include "app/Console.h"
#include "app/Profiles.h"
#include "app/commands/Commands.h"
#include "app/commands/Shared.h"
#include "protocol/Text.h"
#include "recordings/logs/LogImport.h"

#include <fmt/format.h>

namespace walkerscope::commands {
namespace {

Exit merge(const Arguments& arguments)
{
    const LogOptions options{arguments.list("LOG"), arguments.text("--profile"), arguments.list("--offset")};
    const Path output = arguments.text("--output");
    OutputGuard guard = guardFrom(arguments, logFiles(options));
    guard.inputs.emplace_back(options.profile);
    guard.require(output, OutputKind::Recording);
    checkProfile(options.profile);

    catchInterrupts();
    const auto notices =
        walkerscope::importLogs(options, createFileWhole(output), ProgressLine("importing").progress());
    for (const std::string& notice : notices)
        printMessage(notice);
    if (!is_regular_file(output))
        return notices.empty() ? Exit::Yes : Exit::Partial;
    const Document document = openDocument(output);
    return withLosses(document.recording->index().rejectedMessages > 0 ? Exit::Partial : Exit::Yes, document,
                      output.string());
}

} // namespace

Command importLogs()
{
    return {"import",
            "Merge a game's logs, one for each machine, into a recording",
            {{"LOG", Option::OneOrMore, "", "A log or its folder; MACHINE=LOG names the machine that wrote it"},
             outputOption("FILE", "The recording to write"),
             profileOption,
             offsetOption,
             forceOption},
            merge};
}

} // namespace walkerscope::commands
