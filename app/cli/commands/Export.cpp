#include "recordings/export/Export.h"
#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "protocol/model/Text.h"

namespace walkerscope::commands {
namespace {

ExportOptions::Format formatFrom(const Arguments& arguments)
{
    const bool csvFile = asciiLower(arguments.text("--output")).ends_with(".csv");
    const std::string format = asciiLower(arguments.text("--format", csvFile ? "csv" : "jsonl"));
    if (format != "jsonl" && format != "csv")
        throw Error(unknownName("format", format, {"jsonl", "csv"}));
    return format == "csv" ? ExportOptions::Format::Csv : ExportOptions::Format::JsonLines;
}

Exit writeRows(const Arguments& arguments)
{
    using Rows = ExportOptions::Rows;
    if (arguments.has("--events") && (arguments.has("--links") || arguments.has("--fields")))
        throw Error("--events cannot be used with --links or --fields");
    const Document document = openDocument(arguments.text("FILE"));
    const ExportOptions options{formatFrom(arguments),
                                arguments.has("--events")  ? Rows::Events
                                : arguments.has("--links") ? Rows::Machines
                                                           : Rows::Walkers,
                                arguments.list("--machine"),
                                arguments.list("--walker"),
                                arguments.commaList("--fields"),
                                rangeFrom(arguments, *document.recording)};
    if (const Path output = arguments.text("--output", "-"); output != "-") {
        guardFrom(arguments, {arguments.text("FILE")}).require(output, OutputKind::Other);
        catchInterrupts();
        walkerscope::exportRows(*document.recording, options, *createFileWhole(output),
                                ProgressLine("exporting").progress());
    } else {
        walkerscope::exportRows(*document.recording, options, *standardOutput());
    }
    return withLosses(Exit::Yes, document, arguments.text("FILE"), options.ticks);
}

} // namespace

Command exportRows()
{
    return {"export",
            "Print states or events as JSON Lines or CSV",
            {fileOption,
             {"--format", Option::Optional, "jsonl|csv", "Default jsonl, or csv for an output that ends in .csv"},
             {"--events", Option::Flag, "", "One row for each event"},
             {"--links", Option::Flag, "", "One row for each machine and tick: its link, player and own watches"},
             machinesOption,
             entitiesOption,
             {"--fields", Option::Repeated, "A,B", "Only these fields or groups"},
             fromOption,
             toOption,
             {"-o,--output", Option::Optional, "FILE", "Default: standard output"},
             forceOption},
            writeRows};
}

} // namespace walkerscope::commands
