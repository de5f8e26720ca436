#include "app/cli/Shards.h"

#include "app/runs/Build.h"
#include "recordings/export/Json.h"
#include "recordings/format/Checksum.h"
#include "recordings/text/TextDecoder.h"

#include <fmt/ranges.h>

namespace walkerscope::commands {
namespace {

constexpr const char* shardFormat = "walkerscope-shard";
constexpr std::uint64_t mostShards = 10'000;

Json readShard(const Path& path)
{
    constexpr std::size_t mostBytes = std::size_t{256} << 20;
    Json json = parseShallowJson(readTextFile(path, mostBytes));
    if (!json.is_object() || json["format"] != shardFormat || !json["job"].is_object() ||
        !json["job"]["command"].is_string() || !json["job"]["shards"].is_number_unsigned() ||
        json["job"]["shards"] > mostShards || !json["shard"].is_number_unsigned())
        throw Error(fmt::format("{} is not a shard file from hunt --shard or sweep --shard", path.string()));
    return json;
}

} // namespace

std::pair<std::uint64_t, std::uint64_t> Shard::shareOf(std::uint64_t runs) const
{
    const std::uint64_t first = runs * (number - 1) / count;
    return {first, runs * number / count - first};
}

void addShard(CLI::App& command, Shard& shard)
{
    const auto read = [&shard](const std::string& text) {
        const auto parts = split(text, '/');
        const auto numberIn = [&](std::size_t part) {
            return parts.size() == 2 ? parseNumber<std::uint64_t>(trimmed(parts[part])).value_or(0) : 0;
        };
        shard = {numberIn(0), numberIn(1)};
        if (shard.number < 1 || shard.number > shard.count || shard.count > mostShards)
            throw Error(fmt::format("--shard must be like 2/8: a number from 1, of at most {} shards; not {}",
                                    mostShards, inQuotes(text)));
    };
    command
        .add_option_function<std::string>("--shard", read, "Do only the Kth of N parts of the runs, for merge to join")
        ->type_name("K/N");
}

std::string shardText(const Options& options, const ScenarioSource* source, const Json& plan, Shard shard, Json report)
{
    Json job{{"command", options.command->get_name()},
             {"shards", shard.count},
             {"build", buildName()},
             {"--set", options.overrides},
             {"scenario", nullptr},
             {"scripts", nullptr}};
    if (source) {
        const sim::ScenarioPtr scenario = loadScenario(*source, options.overrides);
        job["scenario"] = checksum(scenario->text);
        if (scenario->scripts)
            job["scripts"] = checksum(scriptsMember(notesOn(*scenario->scripts)));
    }
    job.update(plan);
    return jsonText(
        {{"format", shardFormat}, {"job", std::move(job)}, {"shard", shard.number}, {"report", std::move(report)}});
}

void removeShardFile(const Path& path, bool force)
try {
    std::error_code ignored;
    if (!force && exists(path, ignored))
        readShard(path);
    remove(path, ignored);
} catch (const Error& error) {
    throw Error(fmt::format("{}; choose another folder, or give --force", error.what()));
}

std::vector<ShardFile> readShards(const std::vector<std::string>& paths)
{
    Json job;
    std::map<std::uint64_t, ShardFile> byNumber;
    for (const std::string& typed : paths) {
        std::error_code ignored;
        const Path path = is_directory(Path(typed), ignored) ? Path(typed) / shardFileName : Path(typed);
        Json json = readShard(path);
        job = job.is_null() ? json["job"] : job;
        for (const auto& [key, value] : job.items()) {
            if (json["job"][key] != value)
                throw Error(fmt::format("{} and {} are not from the same job: they differ in {}", paths[0], typed,
                                        inQuotes(key)));
        }
        const auto [known, isNew] =
            byNumber.try_emplace(json["shard"], ShardFile{path, job["command"], std::move(json["report"])});
        if (!isNew)
            throw Error(
                fmt::format("{} and {} are both shard {}", known->second.path.string(), path.string(), known->first));
    }
    std::vector<ShardFile> shards;
    std::vector<std::uint64_t> missing;
    for (std::uint64_t number = 1; number <= job["shards"]; ++number) {
        if (auto shard = byNumber.extract(number))
            shards.push_back(std::move(shard.mapped()));
        else
            missing.push_back(number);
    }
    if (!missing.empty() || shards.empty())
        throw Error(fmt::format("of {} shards, these are missing: {}", job["shards"].dump(), fmt::join(missing, ", ")));
    return shards;
}

} // namespace walkerscope::commands
