#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "protocol/model/Text.h"
#include "sim/walker/scenario/BuiltIns.h"

#include <fmt/format.h>

namespace walkerscope::commands {
namespace {

Exit listOrPrint(const Arguments& arguments)
{
    std::vector<std::string> names;
    std::string list;
    for (const sim::BuiltInScenario& scenario : sim::builtInScenarios()) {
        names.emplace_back(scenario.name);
        list += fmt::format("{:<19}{}\n", scenario.name, scenario.summary());
    }
    const sim::BuiltInScenario* chosen = sim::findBuiltIn(arguments.text("NAME"));
    if (arguments.has("NAME") && !chosen)
        throw Error(unknownName("built-in scenario", arguments.text("NAME"), names));
    printResult(chosen ? chosen->text : list);
    return Exit::Yes;
}

} // namespace

Command scenarios()
{
    return {"scenarios",
            "List the built-in scenarios, or print one to edit",
            {{"NAME", Option::Optional, "", "The scenario to print"}},
            listOrPrint};
}

} // namespace walkerscope::commands
