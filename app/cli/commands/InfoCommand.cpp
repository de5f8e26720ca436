#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "protocol/base/TimeText.h"
#include "recordings/export/Json.h"

#include <fmt/chrono.h>
#include <fmt/ranges.h>

namespace walkerscope::commands {
namespace {

Json describe(const Document& document)
{
    const Recording& recording = *document.recording;
    const Header& header = recording.header();
    const TickRange ticks = recording.ticks();
    Json json{{"title", header.title},
              {"runId", header.runId},
              {"producer", header.producer},
              {"build", header.build},
              {"startedAt", header.startedAt},
              {"tickRate", header.tickRate},
              {"firstTick", ticks.empty() ? Json() : Json(ticks.first)},
              {"lastTick", ticks.empty() ? Json() : Json(ticks.last)},
              {"machines", Json::array()},
              {"walkers", Json::array()},
              {"gaps", Json::array()},
              {"complete", recording.complete()},
              {"repeatedFrames", recording.index().repeatedFrames},
              {"rejectedMessages", recording.index().rejectedMessages},
              {"hasScenario", recording.hasScenario()}};
    std::uint64_t events = 0;
    for (const MachineId machine : recording.machineOrder()) {
        json["machines"].push_back(recording.machines()[machine].name);
        for (const NodeRef& root : recording.machines()[machine].roots)
            events += root.eventCount;
    }
    json["events"] = events;
    for (const EntityInfo& entity : recording.entities()) {
        if (entity.kind.empty())
            json["walkers"].push_back(entity.name);
    }
    json["kinds"] = recording.entityTable().kinds();
    for (const TickRange gap : recording.gaps())
        json["gaps"].push_back({gap.first, gap.last});
    if (document.bundle)
        json["bundle"] = {{"title", document.bundle->title}, {"note", document.bundle->note}};
    return json;
}

std::string asText(const Json& json)
{
    std::string text;
    const auto line = [&text](const char* label, const std::string& value) {
        text += fmt::format("{:<10}{}\n", label, value);
    };
    const auto names = [&json](const char* key) {
        return fmt::to_string(fmt::join(json[key].get<std::vector<std::string>>(), ", "));
    };
    if (json.contains("bundle")) {
        line("bundle", json["bundle"]["title"]);
        line("note", json["bundle"]["note"]);
    }
    line("title", json["title"]);
    line("made by", fmt::format("{} {}", json["producer"].get<std::string>(), json["build"].get<std::string>()));
    if (const std::int64_t seconds = json["startedAt"].get<std::int64_t>() / 1000; seconds > 0 && seconds < UINT32_MAX)
        line("started", fmt::format("{:%Y-%m-%d %H:%M:%S} UTC", fmt::gmtime(seconds)));
    if (json["firstTick"].is_null()) {
        line("ticks", "none");
    } else {
        const TickRange ticks{json["firstTick"], json["lastTick"]};
        line("ticks", fmt::format("{} to {} ({} to {})", ticks.first, ticks.last,
                                  formatTime(ticks.first, json["tickRate"]), formatTime(ticks.last, json["tickRate"])));
    }
    line("machines", names("machines"));
    line("walkers", names("walkers"));
    std::vector<std::string> kinds;
    for (const auto& [kind, count] : json["kinds"].items())
        kinds.push_back(kind + ' ' + count.dump());
    if (kinds.size() > json["kinds"].count(defaultKind))
        line("kinds", fmt::to_string(fmt::join(kinds, ", ")));
    line("events", json["events"].dump());
    line("gaps", json["gaps"].empty() ? "none" : json["gaps"].dump());
    if (json["repeatedFrames"] != 0 || json["rejectedMessages"] != 0)
        line("dropped", fmt::format("{} repeated frames, {} malformed messages", json["repeatedFrames"].dump(),
                                    json["rejectedMessages"].dump()));
    line("complete", json["complete"] ? "yes" : "no");
    return text;
}

Exit print(const Options& options)
{
    const Document document =
        openDocument(options.file, Recording::Validation::WholeFile, ProgressLine("reading").progress());
    const Json json = describe(document);
    printResult(options.json ? jsonText(json) : asText(json));
    return withLosses(Exit::Yes, document, options.file);
}

} // namespace

void addInfo(CLI::App& program)
{
    CLI::App& command = addCommand(program, "info", "Print a summary of a recording, and verify all its checksums");
    Options& options = runWith(command, print);
    addFile(command, options);
    addJson(command, options);
}

} // namespace walkerscope::commands
