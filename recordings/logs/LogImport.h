#pragma once

// A game's logs as a recording; docs/your-game.md describes the records and the profile.

#include "recordings/Capture.h"
#include "recordings/Progress.h"

namespace walkerscope {

struct LogOptions {
    std::vector<std::string> logs;    ///< Each [MACHINE=]PATH; a file or a folder.
    std::string profile;              ///< The path of a TOML file; empty for none.
    std::vector<std::string> offsets; ///< Each MACHINE=MS, added to that machine's times.
};

/// The files that importLogs() would read. Throws Error.
std::vector<Path> logFiles(const LogOptions& options);

/// Merges the logs into a recording, and closes the sink. Returns what was malformed or missing, a line each; the
/// recording counts the records that were left out as rejected messages. Throws Error.
std::vector<std::string> importLogs(const LogOptions& options, std::unique_ptr<Sink> sink,
                                    const Progress& progress = {});

/// Follows the logs from their start as they grow. A new launch of the game begins a new run. Throws Error.
std::unique_ptr<Feed> logFeed(const LogOptions& options);

namespace logs {

struct LogSource;

/// importLogs() for logs that are already open, with the header that a profile gave.
std::vector<std::string> importSources(const std::vector<LogSource>& sources, Header header,
                                       const std::vector<std::string>& offsets, std::unique_ptr<Sink> sink,
                                       const Progress& progress = {});

} // namespace logs
} // namespace walkerscope
