#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "protocol/model/Text.h"
#include "recordings/export/Export.h"

namespace walkerscope::commands {
namespace {

struct ExportCommandOptions : Options {
    std::string format;
    bool events = false;
    bool links = false;
    bool shapes = false;
    std::vector<std::string> fields;
};

ExportOptions::Format formatFrom(const ExportCommandOptions& options)
{
    const bool csvFile = asciiLower(options.output).ends_with(".csv");
    const std::string format = asciiLower(options.has("--format") ? options.format : csvFile ? "csv" : "jsonl");
    if (format != "jsonl" && format != "csv")
        throw Error(unknownName("format", format, {"jsonl", "csv"}));
    return format == "csv" ? ExportOptions::Format::Csv : ExportOptions::Format::JsonLines;
}

Exit writeRows(const ExportCommandOptions& options)
{
    using Rows = ExportOptions::Rows;
    if (options.events && (options.links || options.has("--fields")))
        throw Error("--events cannot be used with --links or --fields");
    if (options.shapes && (options.events || options.links || options.has("--fields")))
        throw Error("--shapes cannot be used with --events, --links or --fields");
    const Document document = documentFrom(options);
    const ExportOptions asked{formatFrom(options),
                              options.shapes   ? Rows::Shapes
                              : options.events ? Rows::Events
                              : options.links  ? Rows::Machines
                                               : Rows::Entities,
                              options.machines,
                              options.entities,
                              options.fields,
                              rangeFrom(options, *document.recording),
                              options.kinds};
    if (const Path output = options.output; options.has("--output") && output != "-") {
        guardFrom(options, {options.file}).require(output, OutputKind::Other);
        catchInterrupts();
        exportRows(*document.recording, asked, *createFileWhole(output), ProgressLine("exporting").progress());
    } else {
        exportRows(*document.recording, asked, *standardOutput());
    }
    return withLosses(Exit::Yes, document, options.file, asked.ticks);
}

} // namespace

void addExport(CLI::App& program)
{
    CLI::App& command = addCommand(program, "export", "Print states, events or shapes as JSON Lines or CSV");
    ExportCommandOptions& options = runWith(command, writeRows);
    addFile(command, options);
    addProfile(command, options);
    addText(command, "--format", "jsonl|csv", options.format, "Default jsonl, or csv for an output that ends in .csv");
    command.add_flag("--events", options.events, "One row for each event");
    command.add_flag("--links", options.links, "One row for each machine and tick: its link, player and own watches");
    command.add_flag("--shapes", options.shapes, "One row for each debug shape that is drawn");
    addFilters(command, options);
    addCommaList(command, "--fields", "A,B", options.fields, "Only these fields or groups");
    addRange(command, options);
    addText(command, "-o,--output", "FILE", options.output, "Default: standard output");
    addForce(command, options);
}

} // namespace walkerscope::commands
