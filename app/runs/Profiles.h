#pragma once

#include "protocol/codec/toml/Profile.h"
#include "recordings/store/Recording.h"

#include <string>

namespace walkerscope {

/// Reads a profile, if the path is not empty, and throws Error for a mistake in it. The recordings layer cannot catch a
/// mistyped tuning key, since it does not know the simulation's keys.
Profile readCheckedProfile(const std::string& path);

/// Applies a profile, replacing any that was applied before. The recording's file is not changed.
void applyProfile(const Profile& profile, Recording& recording);

} // namespace walkerscope
