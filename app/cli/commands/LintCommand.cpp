#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/runs/ResourceFolders.h"
#include "app/runs/ScriptFolders.h"
#include "app/scripts/Baseline.h"
#include "app/scripts/LintText.h"
#include "recordings/text/TextDecoder.h"

namespace walkerscope::commands {
namespace {

struct LintOptions : Options {
    std::string explain;
    std::string baseline;
    std::string sarif;
};

const enforce::Rule& ruleFrom(const std::string& option, const std::string& name)
{
    std::vector<std::string> names;
    for (const enforce::Rule& rule : enforce::allRules()) {
        if (rule.name == name)
            return rule;
        names.emplace_back(rule.name);
    }
    throw Error(option + ": " + unknownName("rule", name, names));
}

void guardReports(const LintOptions& options, const enforce::Program& program)
{
    OutputGuard guard = guardFrom(options, {options.baseline});
    for (const enforce::Source& source : program.sources())
        guard.inputs.emplace_back(source.script->path);
    if (options.has("--junit"))
        guard.require(options.junit, OutputKind::Other);
    if (options.has("--sarif"))
        guard.require(options.sarif, OutputKind::Other);
    if (options.has("--junit") && options.has("--sarif") && isSameFile(options.junit, options.sarif))
        throw Error("--junit and --sarif name the same file");
}

Exit lintMods(const LintOptions& options)
{
    if (options.has("--explain")) {
        options.refuse(
            {"MOD", "--game", "--with", "--define", "--ignore", "--baseline", "--json", "--junit", "--sarif"},
            "cannot be used with --explain");
        printResult(explanationOf(ruleFrom("--explain", options.explain)));
        return Exit::Yes;
    }
    if (options.mods.empty())
        throw Error("name the folder of a mod, or a rule with --explain");
    for (const std::string& name : options.ignored)
        ruleFrom("--ignore", name);
    const ScriptFolders folders = scriptFoldersFrom(options);
    const enforce::Program program(readScripts(folders));
    guardReports(options, program);
    enforce::LintResult result = enforce::lint(program, readServerSystems(folders, program), options.ignored);
    constexpr std::size_t baselineBytes = std::size_t{64} << 20;
    const std::size_t known = options.has("--baseline")
                                  ? removeKnown(result, readTextFile(options.baseline, baselineBytes), options.baseline)
                                  : 0;

    const std::vector<Path> mods(options.mods.begin(), options.mods.end());
    if (options.has("--junit"))
        writeFileWhole(options.junit, toJunit(result, mods));
    if (options.has("--sarif"))
        writeFileWhole(options.sarif, jsonText(toSarif(result, mods)));
    printResult(options.json ? jsonText(walkerscope::toJson(result)) : toText(result, known));
    return !result.findings.empty() ? Exit::No : result.unparsed.empty() ? Exit::Yes : Exit::Partial;
}

} // namespace

void addLint(CLI::App& program)
{
    CLI::App& command = addCommand(program, "lint", "Look for replication bugs in a mod's Enforce Script");
    LintOptions& options = runWith(command, lintMods);
    addList(command, "MOD", "", options.mods, "Folders of scripts, or single scripts");
    addModFolders(command, options);
    addCommaList(command, "--ignore", "RULE", options.ignored, "Leave this rule out");
    addText(command, "--baseline", "FILE", options.baseline, "Leave out what an earlier --json listed");
    addText(command, "--explain", "RULE", options.explain, "Describe a rule, with a wrong and a right example");
    addJson(command, options);
    addText(command, "--junit", "FILE", options.junit, "Also write a JUnit report");
    addText(command, "--sarif", "FILE", options.sarif, "Also write a SARIF report, for code hosts");
    addForce(command, options);
}

} // namespace walkerscope::commands
