#pragma once

#include "recordings/store/Progress.h"

namespace walkerscope {

/// At least one.
int coreCount();

/// Does `work` for each number below `count`, on so many threads; the numbers are begun in order. Only the calling
/// thread reports progress. Once one throws, or `progress` does, the Progress that the others are given throws
/// Cancelled, and the first error is passed on.
void forEachInParallel(std::size_t count, int threads, const std::function<void(std::size_t, const Progress&)>& work,
                       const Progress& progress = {});

} // namespace walkerscope
