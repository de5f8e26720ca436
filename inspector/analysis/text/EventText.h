#pragma once

#include "protocol/model/Frame.h"
#include "protocol/model/Header.h"

namespace walkerscope::analysis {

/// An event in words, on one line each.
struct EventText {
    std::string title;  ///< "Input ignored: no seat"
    std::string detail; ///< The values that decided it.
};

/// A kind that it does not know, or an event without the usual values, is told by its kind and all its values.
EventText describe(const Event& event, const Header& header);
/// Every value as "name value", vectors in brackets.
std::string listValues(const Values& values);
/// Whether lists and lanes leave such events out until they are asked for.
bool isHiddenByDefault(std::string_view kind);

/// Whether something was turned down, or an engine complained.
bool isSetback(const Event& event);

} // namespace walkerscope::analysis
