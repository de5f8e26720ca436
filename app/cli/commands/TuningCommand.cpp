#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"

#include <fmt/ranges.h>

namespace walkerscope::commands {
namespace {

Exit listKeys(const Options&)
{
    constexpr const char* row = "{:<25} {:<12} {:<11} {:<17} {:<8} {}\n";
    std::string table = fmt::format(row, "key", "default", "unit", "range", "origin", "meaning");
    for (const auto& [usual, least, most, meaning] : sim::tuningTable()) {
        const std::string numbers = fmt::to_string(fmt::join(usual.numbers, ", "));
        table += fmt::format(row, usual.key, usual.numbers.size() > 1 ? '[' + numbers + ']' : numbers, usual.unit,
                             fmt::format("{} to {}", least, most), usual.given ? "given" : "assumed", meaning);
    }
    printResult(table);
    return Exit::Yes;
}

} // namespace

void addTuning(CLI::App& program)
{
    CLI::App& command =
        addCommand(program, "tuning", "List every tuning key, with its default, unit, range and origin");
    runWith(command, listKeys);
}

} // namespace walkerscope::commands
