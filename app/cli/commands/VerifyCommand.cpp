#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/hunt/proof/Verification.h"

namespace walkerscope::commands {
namespace {

struct VerifyCommandOptions : Options {
    bool fixed = false;
    std::uint64_t runs = VerifyOptions().runs;
    std::string against;
};

VerifyOptions optionsFrom(const VerifyCommandOptions& options)
{
    if (!options.fixed)
        options.refuse({"--runs", "--against"}, "needs --fixed");
    if (options.has("--against") && options.against.empty())
        throw Error("--against needs the name of a recording or a bundle");
    if (options.has("--against") && (options.has("--set") || options.has("--runs")))
        throw Error("--against judges a recording and simulates nothing, so it takes neither --set nor --runs");
    if (options.has("--against") && (options.has("--mod") || options.has("--game")))
        throw Error("--against judges a recording and simulates nothing, so it takes neither --mod nor --game");
    return {options.fixed, options.overrides, options.runs, options.threads, options.against, scriptsFrom(options)};
}

Exit prove(const VerifyCommandOptions& options)
{
    const std::string& name = options.file;
    const VerifyOptions asked = optionsFrom(options);
    const Verification result =
        verifyBundle(readBundle(*openFile(name), name), name, asked, ProgressLine("verifying").progress());
    printResult(options.json ? jsonText(toJson(result)) : toText(result));
    std::ranges::for_each(result.losses, printMessage);
    if (!result.passed)
        return Exit::No;
    return result.losses.empty() ? Exit::Yes : Exit::Partial;
}

} // namespace

void addVerify(CLI::App& program)
{
    CLI::App& command = addCommand(program, "verify", "Simulate a bundle again, and confirm its findings or their fix");
    VerifyCommandOptions& options = runWith(command, prove);
    addText(command, "ZIP", "", options.file, "A bundle")->required();
    command.add_flag("--fixed", options.fixed, "Confirm that the findings are gone");
    addNumber(command, "--runs", "N", options.runs, 0, 1'000'000'000,
              fmt::format("Variations to try the fix in; default {}", options.runs));
    addText(command, "--against", "FILE", options.against,
            "Judge the fix in a new recording or bundle of the fixed game");
    addOverrides(command, options);
    addScriptFolders(command, options);
    addJson(command, options);
}

} // namespace walkerscope::commands
