#pragma once

// Finding logs. The game makes a folder for each launch: logs/logs_<date>_<time>/console.log.

#include "recordings/import/LogFile.h"

namespace walkerscope::logs {

/// One [MACHINE=]PATH.
struct LogPlace {
    std::string machine;
    Path path;

    /// The file itself, or a folder's console.log, or that of its newest launch; empty if there is none yet.
    Path file() const;
    /// The console.log of each launch in the folder, or beside the one that was named; oldest first.
    std::vector<Path> launches() const;
    /// Throws Error.
    LogSource open(const Path& file) const;
};

/// In an order of their own, so that the order of typing changes nothing. Throws Error for one that is not there,
/// or is given twice.
std::vector<LogPlace> findPlaces(const std::vector<std::string>& typed);

} // namespace walkerscope::logs
