#pragma once

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// How a machine's value at the playhead compares with the server's.
enum class Standing {
    Own, ///< The value is the server's own, is not replicated, or cannot be compared.
    Same,
    OnItsWay,
    Desynced,
    Faulty, ///< The value is what the focused finding is about.
    Unknown,
};

Standing standingOf(const Session& session, const Series& series);

} // namespace walkerscope::ui
