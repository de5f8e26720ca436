#pragma once

#include "protocol/model/Header.h"

namespace walkerscope::logs {

/// The header for a run from logs, with what the profile adds; `text` is TOML, and may be empty. It has no run id.
/// Throws Error with the profile's name, the line and the cause.
Header parseProfile(std::string_view text, const std::string& name);

/// The same from a file; an empty path means no profile.
Header readProfile(const std::string& path);

} // namespace walkerscope::logs
