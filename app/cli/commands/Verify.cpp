#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "app/hunt/proof/Verification.h"

#include <fmt/format.h>

#include <thread>

namespace walkerscope::commands {
namespace {

VerifyOptions optionsFrom(const Arguments& arguments)
{
    VerifyOptions options{arguments.has("--fixed"), arguments.list("--set")};
    options.runs = arguments.integer("--runs", 0, 1'000'000'000).value_or(options.runs);
    options.threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
    options.against = arguments.text("--against");
    for (const char* key : {"--runs", "--against"}) {
        if (arguments.has(key) && !options.fixed)
            throw Error(fmt::format("{} needs --fixed", key));
    }
    if (arguments.has("--against") && options.against.empty())
        throw Error("--against needs the name of a recording or a bundle");
    if (arguments.has("--against") && (arguments.has("--set") || arguments.has("--runs")))
        throw Error("--against judges a recording and simulates nothing, so it takes neither --set nor --runs");
    return options;
}

Exit prove(const Arguments& arguments)
{
    const std::string name = arguments.text("ZIP");
    const VerifyOptions options = optionsFrom(arguments);
    const Verification result =
        verifyBundle(readBundle(*openFile(name), name), name, options, ProgressLine("verifying").progress());
    printResult(arguments.has("--json") ? jsonText(toJson(result)) : toText(result));
    std::ranges::for_each(result.losses, printMessage);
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
             {"--runs", Option::Optional, "N",
              fmt::format("Variations to try the fix in; default {}", VerifyOptions().runs)},
             {"--against", Option::Optional, "FILE", "Judge the fix in a new recording or bundle of the mended game"},
             setOption,
             jsonOption},
            prove};
}

} // namespace walkerscope::commands
