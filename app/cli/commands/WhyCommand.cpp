#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "inspector/analysis/Causes.h"
#include "inspector/analysis/CheckRunner.h"
#include "inspector/analysis/EventText.h"
#include "inspector/analysis/NumberText.h"
#include "recordings/export/Export.h"

#include <fmt/ranges.h>

namespace walkerscope::commands {
namespace {

using namespace analysis;

struct WhyOptions : Options {
    std::string event;
};

Event eventFrom(const WhyOptions& options, const Recording& recording)
{
    if (options.has("EVENT_ID") == options.has("--finding"))
        throw Error("give either an event's id, like c2:812, or --finding N");
    EventId id;
    if (options.has("--finding")) {
        const Finding finding = findingFrom(options, judge(recording, {}, ProgressLine("checking").progress()));
        if (!finding.event)
            throw Error(fmt::format("finding {} ({}) rests on states alone, so it has no chain of causes",
                                    options.finding, finding.check));
        id = finding.event;
    } else {
        id = parseEventId(options.event);
    }
    const auto event = recording.event(id);
    if (!event)
        throw Error(
            fmt::format("{} has no event {}; \"export --events\" lists those that it has", options.file, id.text()));
    return *event;
}

std::string asText(const Recording& recording, const std::vector<Event>& chain)
{
    const int rate = recording.header().tickRate;
    std::string text;
    for (std::size_t i = 0; i < chain.size(); ++i) {
        const Event& event = chain[i];
        const EventText told = analysis::describe(event, recording.header());
        text += fmt::format("{:>10}  {:<10} {:<10} {}{}\n",
                            i == 0 ? formatTime(event.tick, rate) : delay(event.tick - chain[i - 1].tick, rate),
                            event.id.text(), recording.entityName(event.entity()), told.title,
                            told.detail.empty() ? "" : " (" + told.detail + ')');
    }
    return text;
}

Exit explain(const WhyOptions& options)
{
    const std::string& name = options.file;
    const Document document = documentFrom(options);
    const Recording& recording = *document.recording;
    const CauseChain chain = causesOf(recording, eventFrom(options, recording));
    std::vector<std::string> objects;
    objects.reserve(chain.events.size());
    for (const Event& event : chain.events)
        objects.push_back(eventJson(recording, event));
    printResult(options.json ? fmt::format("{{\"chain\": [\n  {}\n]}}\n", fmt::join(objects, ",\n  "))
                             : asText(recording, chain.events));
    if (!chain.lostCause)
        return Exit::Yes;
    printMessage(
        fmt::format("{}: the chain goes on to {}, which the recording does not have", name, chain.lostCause.text()));
    return withLosses(Exit::Partial, document, name, {0, chain.events.front().tick});
}

} // namespace

void addWhy(CLI::App& program)
{
    CLI::App& command = addCommand(program, "why", "Follow an event's causes back to the input");
    WhyOptions& options = runWith(command, explain);
    addFile(command, options);
    addProfile(command, options);
    addText(command, "EVENT_ID", "", options.event, "Like c2:812, from check or export --events");
    addFinding(command, options);
    addJson(command, options);
}

} // namespace walkerscope::commands
