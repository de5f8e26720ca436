#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/scripts/TestReports.h"

namespace walkerscope::commands {

namespace {

struct TestOptions : Options {
    std::string filter;
    std::string coverage;
};

void guardTestReports(const TestOptions& options, const enforce::Program& program)
{
    OutputGuard guard = guardFrom(options, {});
    for (const enforce::Source& source : program.sources())
        guard.inputs.emplace_back(source.script->path);
    if (options.has("--junit"))
        guard.require(options.junit, OutputKind::Other);
    if (options.has("--coverage"))
        guard.require(options.coverage, OutputKind::Other);
    if (options.has("--junit") && options.has("--coverage") && isSameFile(options.junit, options.coverage))
        throw Error("--junit and --coverage name the same file");
}

Exit testStatusOf(const TestOptions& options, const std::vector<ModTest>& tests)
{
    const auto hasAny = [&tests](ModTest::Status status) {
        return std::ranges::any_of(tests, [status](const ModTest& test) { return test.has(status); });
    };
    if (hasAny(ModTest::Status::Skipped) && options.game.empty())
        printMessage("with --game FOLDER, the game's own classes run too, and fewer tests may be skipped");
    if (hasAny(ModTest::Status::Failed))
        return Exit::No;
    if (hasAny(ModTest::Status::Passed))
        return Exit::Yes;
    if (!tests.empty())
        printMessage("nothing ran: every test was skipped");
    else if (options.has("--filter"))
        printMessage(fmt::format("nothing ran: no test or suite has {} in its name", inQuotes(options.filter)));
    else
        printMessage("nothing ran: no class of the mod has the attribute [Test]");
    return Exit::Partial;
}

Exit testMods(const TestOptions& options)
{
    const auto scripts = std::make_shared<const sim::Scripts>(readScripts(scriptFoldersFrom(options)));
    guardTestReports(options, scripts->program());
    std::vector<ModTest> tests = listModTests(*scripts, options.filter);
    runModTests(scripts, tests, options.threads, ProgressLine("Testing").progress());
    printResult(options.json ? jsonText(testsAsJson(tests)) : testsAsText(tests));
    if (options.has("--junit"))
        writeFileWhole(options.junit, testsAsJunit(tests));
    if (options.has("--coverage"))
        writeFileWhole(options.coverage, coverageAsLcov(scripts->program(), tests));
    return testStatusOf(options, tests);
}

} // namespace

void addTest(CLI::App& program)
{
    CLI::App& command = addCommand(program, "test", "Run a mod's own tests, without the game");
    TestOptions& options = runWith(command, testMods);
    addList(command, "MOD", "", options.mods, "Folders of scripts, or single scripts")->required();
    addModFolders(command, options);
    addText(command, "--filter", "TEXT", options.filter,
            "Only the tests that have this in their name or their suite's");
    addJson(command, options);
    addText(command, "--junit", "FILE", options.junit, "Also write a JUnit report");
    addText(command, "--coverage", "FILE", options.coverage, "Also write the lines that ran, in LCOV's format");
    addThreads(command, options.threads);
    addForce(command, options);
}

} // namespace walkerscope::commands
