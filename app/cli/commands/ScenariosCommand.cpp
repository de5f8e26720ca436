#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "protocol/base/Text.h"
#include "sim/scenario/BuiltIns.h"

namespace walkerscope::commands {
namespace {

Exit listOrPrint(const Options& options)
{
    std::vector<std::string> names;
    std::string list;
    for (const sim::BuiltInScenario& scenario : sim::builtInScenarios()) {
        names.emplace_back(scenario.name);
        list += fmt::format("{:<19}{}\n", scenario.name, scenario.summary());
    }
    const sim::BuiltInScenario* chosen = sim::findBuiltIn(options.file);
    if (options.has("NAME") && !chosen)
        throw Error(unknownName("built-in scenario", options.file, names));
    printResult(chosen ? chosen->text : list);
    return Exit::Yes;
}

} // namespace

void addScenarios(CLI::App& program)
{
    CLI::App& command = addCommand(program, "scenarios", "List the built-in scenarios, or print one to edit");
    Options& options = runWith(command, listOrPrint);
    addText(command, "NAME", "", options.file, "The scenario to print");
}

} // namespace walkerscope::commands
