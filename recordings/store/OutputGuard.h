#pragma once

#include "recordings/store/Files.h"

#include <optional>

namespace walkerscope {

enum class OutputKind { Recording, Bundle, Other };

/// Renames an existing recording to a free name, like x-old.wrec, and its bookmarks with it. Returns that name; none if
/// there is no recording. Throws Error.
std::optional<Path> moveRecordingAside(const Path& path);

/// Keeps a mistake on the command line, like "import -o *.log", from destroying a file.
struct OutputGuard {
    std::vector<Path> inputs;
    bool force = false;

    /// Throws Error if the output cannot be written. Without `force` also if it would replace an input, if a recording
    /// or bundle would replace a file of another kind, or if something else would replace one of those two. Empty files
    /// and devices are not protected. It changes no file.
    void require(const Path& output, OutputKind kind) const;
};

} // namespace walkerscope
