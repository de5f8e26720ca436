#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "inspector/analysis/Causes.h"
#include "inspector/analysis/EventText.h"
#include "inspector/analysis/Judge.h"
#include "inspector/analysis/NumberText.h"
#include "recordings/export/Export.h"

#include <fmt/format.h>

namespace walkerscope::commands {
namespace {

using namespace analysis;

Event eventFrom(const Arguments& arguments, const Recording& recording)
{
    if (arguments.has("EVENT_ID") == arguments.has("--finding"))
        throw Error("give either an event's id, like c2:812, or --finding N");
    EventId id;
    if (arguments.has("--finding")) {
        const Finding finding = findingFrom(arguments, judge(recording, {}, ProgressLine("checking").progress()));
        if (!finding.event)
            throw Error(fmt::format("finding {} ({}) rests on states alone, so it has no chain of causes",
                                    arguments.text("--finding"), finding.check));
        id = finding.event;
    } else {
        id = parseEventId(arguments.text("EVENT_ID"));
    }
    const auto event = recording.event(id);
    if (!event)
        throw Error(fmt::format("{} has no event {}; \"export --events\" lists those that it has",
                                arguments.text("FILE"), id.text()));
    return *event;
}

std::string asText(const Recording& recording, const std::vector<Event>& chain)
{
    const int rate = recording.header().tickRate;
    std::string text;
    for (std::size_t i = 0; i < chain.size(); ++i) {
        const Event& event = chain[i];
        const EventText told = analysis::describe(event);
        text += fmt::format("{:>10}  {:<10} {:<10} {}{}\n",
                            i == 0 ? formatTime(event.tick, rate) : delay(event.tick - chain[i - 1].tick, rate),
                            event.id.text(), recording.entityName(event.entity()), told.title,
                            told.detail.empty() ? "" : " (" + told.detail + ')');
    }
    return text;
}

Exit explain(const Arguments& arguments)
{
    const std::string name = arguments.text("FILE");
    const Document document = openDocument(name);
    const Recording& recording = *document.recording;
    const Chain chain = causesOf(recording, eventFrom(arguments, recording));
    std::vector<std::string> objects;
    objects.reserve(chain.events.size());
    for (const Event& event : chain.events)
        objects.push_back(eventJson(recording, event));
    printResult(arguments.has("--json") ? fmt::format("{{\"chain\": [\n  {}\n]}}\n", fmt::join(objects, ",\n  "))
                                        : asText(recording, chain.events));
    if (!chain.lostCause)
        return Exit::Yes;
    printMessage(
        fmt::format("{}: the chain goes on to {}, which the recording does not have", name, chain.lostCause.text()));
    return withLosses(Exit::Partial, document, name, {0, chain.events.front().tick});
}

} // namespace

Command why()
{
    return {"why",
            "Follow an event's causes back to the input",
            {fileOption,
             {"EVENT_ID", Option::Optional, "", "Like c2:812, from check or export --events"},
             findingOption,
             jsonOption},
            explain};
}

} // namespace walkerscope::commands
