#pragma once

#include "protocol/model/EventKind.h"
#include "protocol/model/Header.h"
#include "protocol/model/KindTable.h"
#include "protocol/model/Value.h"

#include <functional>

namespace walkerscope {

/// A rule for inferring an event's cause when a log omits it: the cause is the server's latest `cause` event.
struct CauseRule {
    EventKind effect;
    EventKind cause;
    std::string_view sharedValue; ///< If set, both events must have this value, and it must be equal.
};

/// Events that the server numbers and each machine then plays. They are matched by number, even if a clock is wrong.
struct NumberedEvents {
    std::string name;
    EventKind onServer;
    EventKind played;
    std::string_view number; ///< The name of the event value that holds the number.
    std::string_view detail; ///< The name of an event value that must be equal in both events.
};

/// An event value with the same enum type as a field, so that a log may give it by name or by number.
struct EnumValue {
    std::string_view name;
    FieldId field;
};

/// The description of an entity kind that all layers can use. It is one part of the kind's registration.
struct KindDescription {
    std::string name;
    /// The field groups specific to this kind, most informative first.
    std::vector<std::string> fieldGroups;
    /// The fields that a report plots when no finding names one.
    std::vector<std::string> usualPlots;
    std::vector<EventKind> events;
    std::vector<EnumValue> enumValues;
    std::vector<NumberedEvents> numberedEvents;
    /// The first rule that finds a cause wins.
    std::vector<CauseRule> causeRules;
    /// Returns display text for a value in an event's sentence, or nullopt to show the plain value.
    std::function<std::optional<std::string>(std::string_view name, const Value& value)> wordsFor;
    /// Returns the longest delay that the kind's rules allow between a cause and its effect, in seconds.
    std::function<double(const Header&)> longestTimer;
    /// The measures used to compare two runs, such as "apex=max:body.height".
    std::vector<std::string> measures{};
};

using KindDescriptions = KindTable<KindDescription>;

struct DeclaredEvent {
    const EventKind* event = nullptr;      ///< Null for an undeclared, game-specific event.
    const KindDescription* kind = nullptr; ///< Null unless the event belongs to one kind of entity.
};
DeclaredEvent findEventKind(std::string_view name);

} // namespace walkerscope
