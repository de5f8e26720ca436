#pragma once

#include "protocol/model/Frame.h"
#include "protocol/model/Header.h"

namespace walkerscope::analysis {

/// An event's description: a title and a detail, of one line each.
struct EventText {
    std::string title;  ///< Such as "Input ignored: no seat".
    std::string detail; ///< The values that decided the event.
};

/// Describes an event. An unknown kind, or an event without the usual values, is shown as its kind and all its values.
EventText describe(const Event& event, const Header& header);
/// Lists every value as "name value", with vectors in brackets.
std::string listValues(const Values& values);
/// Returns whether lists and lanes hide events of this kind until the user asks for them.
bool isHiddenByDefault(std::string_view kind);

/// Returns whether the event is a refusal or failure, or an error or warning from the engine.
bool isSetback(const Event& event);

} // namespace walkerscope::analysis
