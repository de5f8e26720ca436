#pragma once

#include "recordings/store/OutputGuard.h"

// The two files that a hunt writes for each fault. A later hunt replaces them only while they are as it wrote them.
namespace walkerscope::hunting {

/// How the note of a hunt's bundle begins.
inline constexpr std::string_view huntNote = "Found by hunt";

struct CaseFiles {
    Path scenario;
    Path bundle;
};

/// STEM.toml and STEM.zip or, if the user has changed or made either, the next free pair. Throws Error.
CaseFiles caseFilesFor(const Path& folder, const std::string& stem, const OutputGuard& guard);
/// The scenario with a last line by which an edit can be told.
std::string sealed(const std::string& scenario);

} // namespace walkerscope::hunting
