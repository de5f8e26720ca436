#include "inspector/analysis/evidence/ScriptedRun.h"

#include "inspector/analysis/text/NumberText.h"
#include "protocol/base/Text.h"
#include "protocol/model/CommonEvents.h"
#include "recordings/store/NaturalOrder.h"

#include <fmt/format.h>

namespace walkerscope::analysis {

ScriptedRun ScriptedRun::of(const Values& coverage)
{
    const auto linesOf = [&coverage](const char* name) {
        const std::string text = coverage.text(name);
        std::set<std::string> lines;
        for (const std::string_view line : split(text, '\n'))
            lines.emplace(line);
        lines.erase("");
        return lines;
    };
    constexpr const EventKind& kind = commonEvents.runCoverage;
    return {linesOf(kind["reached"]), linesOf(kind["missed"]), linesOf(kind["unused"]), true};
}

void ScriptedRun::add(const ScriptedRun& other)
{
    stopReason = stopReason.empty() ? other.stopReason : stopReason;
    if (!other.hasCoverage)
        return;
    if (!std::exchange(hasCoverage, true))
        unusedAnswers = other.unusedAnswers;
    reached.insert(other.reached.begin(), other.reached.end());
    missed.insert(other.missed.begin(), other.missed.end());
    std::erase_if(missed, [this](const std::string& statement) { return reached.contains(statement); });
    std::erase_if(unusedAnswers, [&other](const std::string& call) { return !other.unusedAnswers.contains(call); });
}

std::string ScriptedRun::text(bool listsAll) const
{
    std::string text;
    if (hasCoverage)
        text = fmt::format("Reached {} of {}.\n", reached.size(),
                           counted(std::ssize(reached) + std::ssize(missed), "replication statement"));
    std::vector<std::string> inOrder(missed.begin(), missed.end());
    std::ranges::sort(inOrder, naturallyBefore);
    constexpr std::size_t mostListed = 8;
    const std::size_t listed = listsAll ? inOrder.size() : std::min(inOrder.size(), mostListed);
    for (const std::string& statement : std::span(inOrder).first(listed))
        text += fmt::format("   not reached: {}\n", statement);
    if (listed < inOrder.size())
        text += fmt::format("   and {} more (check --verbose lists them)\n", inOrder.size() - listed);
    for (const std::string& call : unusedAnswers)
        text += fmt::format("   never asked for: the answer for {}\n", call);
    return text + "The scripts ran under the engine's documented rules of replication, which have not been compared "
                  "with the engine.\n";
}

} // namespace walkerscope::analysis
