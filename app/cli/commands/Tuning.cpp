#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"

#include <fmt/format.h>

namespace walkerscope::commands {
namespace {

Exit listKeys(const Arguments&)
{
    constexpr const char* row = "{:<25} {:<12} {:<11} {:<17} {:<8} {}\n";
    std::string table = fmt::format(row, "key", "default", "unit", "range", "origin", "meaning");
    const std::vector<TuningValue> defaults = sim::describe({});
    auto value = defaults.begin();
    for (const sim::TuningKey& key : sim::tuningKeys()) {
        const std::string numbers = fmt::to_string(fmt::join(value->numbers, ", "));
        table +=
            fmt::format(row, key.key, value->numbers.size() > 1 ? '[' + numbers + ']' : numbers, key.unit,
                        fmt::format("{} to {}", key.least, key.most), value->given ? "given" : "assumed", key.meaning);
        ++value;
    }
    printResult(table);
    return Exit::Yes;
}

} // namespace

Command tuning()
{
    return {"tuning", "List every tuning key, with its default, unit, range and origin", {}, listKeys};
}

} // namespace walkerscope::commands
