#pragma once

#include "app/runs/ScriptFolders.h"

namespace walkerscope {

struct Scaffolding {
    std::string text;
    std::string stopReason; ///< Empty if it runs to its end as it is.
};

/// A scenario for the class, to lie in `folder`. It is tried, and an answer that it needs is its last comment.
/// Throws Error.
Scaffolding scaffoldFor(const ScriptFolders& folders, const std::string& className, const Path& folder);

/// How a scenario in `folder` names the path.
std::string pathFrom(const Path& folder, const Path& path);

} // namespace walkerscope
