#pragma once

// A hunt or a sweep in parts, for several computers. Each shard leaves a file with its share of the command's report.

#include "app/cli/SharedOptions.h"
#include "recordings/export/Json.h"

namespace walkerscope::commands {

/// A hunt's lies in its folder.
inline constexpr const char* shardFileName = "shard.json";

struct Shard {
    std::uint64_t number = 1;
    std::uint64_t count = 1;

    /// Its share of that many runs, as the first and how many. Shares follow each other in the order of the shards.
    std::pair<std::uint64_t, std::uint64_t> shareOf(std::uint64_t runs) const;
};

void addShard(CLI::App& command, Shard& shard);

/// `plan` is what the shards of one job have in common, beside the build, the scenario and the options of `options`.
std::string shardText(const Options& options, const ScenarioSource* source, const Json& plan, Shard shard, Json report);

/// Throws Error if the file is anything but a shard's, unless `force` is set.
void removeShardFile(const Path& path, bool force);

struct ShardFile {
    Path path;
    std::string command;
    Json report;
};
/// In their order. Throws Error unless they are all the shards of one job, each once.
std::vector<ShardFile> readShards(const std::vector<std::string>& paths);

// Each command prints its result from its report, so that merged shards give what one run gives.

Exit printHunt(const Json& report, bool asJson);
/// Copies the first case of each fault into the folder.
Json mergeHunts(const std::vector<ShardFile>& shards, const Path& folder, const OutputGuard& guard);

/// `format` is "table", "csv" or "json".
Exit printSweep(const Json& report, const std::string& format);
Json mergeSweeps(const std::vector<ShardFile>& shards);
/// --format and --json.
void addSweepFormat(CLI::App& command, Options& options);
/// Throws Error.
std::string sweepFormatFrom(const Options& options);

} // namespace walkerscope::commands
