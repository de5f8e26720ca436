#pragma once

#include "inspector/model/text/Strings.h"
#include "protocol/model/State.h"

namespace walkerscope::ui {

/// What a walker is doing, in a word or three: "brake", "collapsing 1.55 s". Empty if it only stands.
QString statusOf(const State& walker);

/// Of `wreck.side`; empty before there is one.
inline const char* sideName(int side)
{
    return side > 0 ? "right" : side < 0 ? "left" : "";
}

} // namespace walkerscope::ui
