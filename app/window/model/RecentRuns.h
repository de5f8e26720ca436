#pragma once

#include "app/window/model/Preferences.h"

namespace walkerscope::ui {

struct RunModel;

/// Stores what the Start tab will say about the model's run.
void rememberRun(const RunModel& model);
/// Returns the recent runs that can still be opened, newest first. A file that has changed since it was open has no
/// contents or findings.
std::vector<Preferences::RunSummary> recentRuns(const Preferences& preferences, const Path& cache);

/// Looks in the cache for a live recording that a crash left unfinished, and that is not among `offered`.
std::optional<Path> findAbandonedRun(const Path& cache, const QStringList& offered);

} // namespace walkerscope::ui
