#include "app/Console.h"
#include "app/commands/Commands.h"
#include "app/commands/Shared.h"
#include "app/reports/Verification.h"

#include <fmt/format.h>

namespace walkerscope::commands {
namespace {

Exit prove(const Arguments& arguments)
{
    const std::string name = arguments.text("ZIP");
    const Verification result =
        verifyBundle(readBundle(*openFile(name), name), name, {arguments.has("--fixed"), arguments.list("--set")},
                     ProgressLine("verifying").progress());
    printResult(arguments.has("--json") ? jsonText(toJson(result)) : toText(result));
    for (const std::string& loss : result.losses)
        printMessage(fmt::format("{}: {}", name, loss));
    if (!result.passed)
        return Exit::No;
    return result.losses.empty() ? Exit::Yes : Exit::Partial;
}

} // namespace

Command verify()
{
    return {"verify",
            "Simulate a bundle again, and confirm its findings or their fix",
            {{"ZIP", Option::Required, "", "A bundle"},
             {"--fixed", Option::Flag, "", "Confirm that the findings are gone"},
             setOption,
             jsonOption},
            prove};
}

} // namespace walkerscope::commands
