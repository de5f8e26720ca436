#pragma once

#include "recordings/store/Progress.h"

namespace walkerscope {

/// Returns the number of cores, at least one.
int coreCount();

/// Calls `work` for each number below `count`, on `threads` threads; the numbers are started in order. Only the calling
/// thread reports progress. Once a call or `progress` throws, the Progress of the other calls throws Cancelled, and the
/// first error is rethrown.
void forEachInParallel(std::size_t count, int threads, const std::function<void(std::size_t, const Progress&)>& work,
                       const Progress& progress = {});

} // namespace walkerscope
