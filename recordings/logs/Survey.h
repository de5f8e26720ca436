#pragma once

// A first pass over finished logs, for what has to be known before the first frame is written.

#include "recordings/Progress.h"
#include "recordings/logs/LogFile.h"

#include <set>

namespace walkerscope::logs {

struct Survey {
    std::vector<std::optional<Anchor>> firstRecords; ///< By source; none for one without records.
    std::set<std::string> machines;
    std::set<std::string> machinesWithoutIds; ///< No event of theirs has an `id`.
    WatchTypes watchTypes;
    std::uint64_t fingerprint = 0; ///< Of all records.
};

/// Throws Error if no log has a record, if one names no machine, or if two are one machine at the same time.
Survey surveyLogs(const std::vector<LogSource>& sources, Redactor& redactor, const Notify& notify,
                  const Progress& progress);

/// The message for a log whose records name no machine.
std::string askForMachine(const LogSource& source);

} // namespace walkerscope::logs
