#include "app/runs/Scaffolding.h"

#include "app/runs/Runs.h"
#include "sim/scenario/TomlWriter.h"
#include "sim/scripted/DrawnAnswers.h"
#include "sim/survey/Scaffold.h"

#include <fmt/format.h>

namespace walkerscope {

std::string pathFrom(const Path& folder, const Path& path)
{
    std::error_code ignored;
    const Path way = relative(absolute(path), absolute(folder / "."), ignored);
    const bool isFar = way.empty() || way.generic_string().starts_with("../../../../");
    return (isFar ? Path(absolute(path).lexically_normal()) : way).generic_string();
}

Scaffolding scaffoldFor(const ScriptFolders& folders, const std::string& className, const Path& folder)
{
    sim::ScriptPaths paths{.defines = {folders.defines.begin(), folders.defines.end()}};
    for (const auto& [given, written] :
         {std::pair(&folders.dependencies, &paths.mods), {&folders.mods, &paths.mods}, {&folders.game, &paths.game}})
        std::ranges::transform(*given, std::back_inserter(*written),
                               [&folder](const Path& path) { return pathFrom(folder, path); });
    const auto scripts = readMod(folders);
    Scaffolding made{sim::survey::scaffold(sim::survey::ModSurvey(scripts), className, paths)};
    Bytes ignored;
    const auto scenario = loadScenario({made.text, "the scaffold", {}, ScriptStore::of(scripts)}, {});
    const RunEnd end = simulateInto(*scenario, sinkInto(ignored));
    made.stopReason = end.scripts ? end.scripts->stopReason : "";
    if (made.stopReason.empty())
        return made;
    made.text += "\n# As it stands, a script stops. " + made.stopReason.substr(0, made.stopReason.find('\n')) + '\n';
    for (const sim::scripted::DrawnAnswer& answer :
         drawAnswers(dynamic_cast<const sim::scripted::ScriptedScenario&>(*scenario), 0)) {

        if (answer.choices.empty())
            made.text += fmt::format("\n# [[answer]]  # leaves the list empty\n# call = \"{}\"\n", answer.call);
        else
            made.text +=
                fmt::format("\n# [[answer]]  # guesses, which a hunt tries in turn\n# call = \"{}\"\n# one_of = {}\n",
                            answer.call, sim::writeValue(answer.choices));
    }
    return made;
}

} // namespace walkerscope
