#pragma once

#include "inspector/model/text/Strings.h"
#include "protocol/model/State.h"

namespace walkerscope::ui {

/// Returns what a walker is doing, in a few words: "brake", "collapsing 1.55 s". Empty if it is standing still.
QString statusOf(const State& walker);

/// Returns the name of a `wreck.side` value; empty if no side has been chosen yet.
inline const char* sideName(int side)
{
    if (side == 0)
        return "";
    return side > 0 ? "right" : "left";
}

} // namespace walkerscope::ui
