#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "inspector/analysis/expression/Evaluator.h"
#include "protocol/base/Text.h"
#include "recordings/export/Export.h"

namespace walkerscope::commands {
namespace {

struct ExportCommandOptions : Options {
    bool events = false;
    bool links = false;
    bool shapes = false;
    std::vector<std::string> fields;
    std::vector<std::string> columns;
};

ExportOptions::Format formatFrom(const ExportCommandOptions& options)
{
    const bool csvFile = asciiLower(options.output).ends_with(".csv");
    const std::string defaultFormat = csvFile ? "csv" : "jsonl";
    const std::string format = options.has("--format") ? asciiLower(options.format) : defaultFormat;
    if (format != "jsonl" && format != "csv")
        throw Error(unknownName("format", format, {"jsonl", "csv"}));
    return format == "csv" ? ExportOptions::Format::Csv : ExportOptions::Format::JsonLines;
}

ExportOptions::Rows rowsFrom(const ExportCommandOptions& options)
{
    using Rows = ExportOptions::Rows;
    if (options.shapes)
        return Rows::Shapes;
    if (options.events)
        return Rows::Events;
    return options.links ? Rows::Machines : Rows::Entities;
}

/// The values of one --column. They are requested tick by tick, and evaluated for one chunk of a machine at a time.
class ColumnValues {
public:
    ColumnValues(const Recording& recording, analysis::Expression expression)
        : m_evaluator(recording), m_expression(std::move(expression))
    {
    }

    std::optional<Value> at(MachineId machine, EntityId entity, Tick tick, int axis)
    {
        auto& [chunk, batches] = m_machines[machine];
        if (!chunk || tick > chunk->ticks().back()) {
            chunk = m_evaluator.recording().chunkAt(machine, tick);
            batches.clear();
        }
        if (!chunk)
            return std::nullopt;
        const auto [batch, isNew] = batches.try_emplace(entity);
        if (isNew)
            batch->second = m_evaluator.evaluate(m_expression, {machine, entity}, chunk->ticks());
        const auto value = batch->second.value(m_expression, chunk->rowAt(tick), axis);
        return value && m_expression.origin() ? withName(*value, m_expression.origin()->enumerants) : value;
    }

private:
    analysis::Evaluator m_evaluator;
    analysis::Expression m_expression;
    std::map<MachineId, std::pair<Recording::ChunkPtr, std::map<EntityId, analysis::Batch>>> m_machines;
};

std::vector<ComputedColumn> columnsFrom(const ExportCommandOptions& options, const Recording& recording)
{
    std::vector<ComputedColumn> columns;
    for (const std::string& given : options.columns) {
        const auto [name, text] = analysis::splitNamed(given);
        const analysis::Expression expression = expressionFrom("in the column " + inQuotes(name), text, recording);
        warnOfUnrecordedNames(expression, recording);
        const auto values = std::make_shared<ColumnValues>(recording, expression);
        const bool isVector = expression.type == analysis::Type::Vector;
        for (int axis = 0; axis < (isVector ? 3 : 1); ++axis) {
            columns.push_back({isVector ? fmt::format("{}.{}", name, "xyz"[axis]) : name,
                               [values, axis](MachineId machine, EntityId entity, Tick tick) {
                                   return values->at(machine, entity, tick, axis);
                               }});
        }
    }
    return columns;
}

Exit writeRows(const ExportCommandOptions& options)
{
    if (options.events && (options.links || options.has("--fields")))
        throw Error("--events cannot be used with --links or --fields");
    if (options.shapes && (options.events || options.links || options.has("--fields")))
        throw Error("--shapes cannot be used with --events, --links or --fields");
    if (!options.columns.empty() && (options.events || options.shapes))
        throw Error("--column cannot be used with --events or --shapes");
    if (options.links)
        options.refuse({"--entity", "--kind"}, "cannot be used with --links, whose rows are machines");
    const Document document = documentFrom(options);
    const ExportOptions asked{formatFrom(options), rowsFrom(options),
                              options.machines,    options.entities,
                              options.fields,      rangeFrom(options, *document.recording),
                              options.kinds,       columnsFrom(options, *document.recording)};
    if (const Path output = options.output; options.has("--output") && output != "-") {
        guardFrom(options, {options.file}).require(output, OutputKind::Other);
        catchInterrupts();
        exportRows(*document.recording, asked, *createFileWhole(output), ProgressLine("exporting").progress());
    } else {
        exportRows(*document.recording, asked, *dataOutput());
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
    addList(command, "--column", "NAME=EXPRESSION", options.columns,
            "One more column, like \"speed=length(body.velocity)\"");
    addRange(command, options);
    addText(command, "-o,--output", "FILE", options.output, "Default: standard output");
    addForce(command, options);
}

} // namespace walkerscope::commands
