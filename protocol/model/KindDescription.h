#pragma once

#include "protocol/model/EventKind.h"
#include "protocol/model/Header.h"
#include "protocol/model/KindTable.h"
#include "protocol/model/Value.h"

#include <functional>

namespace walkerscope {

/// How the cause of an event is found in logs that do not state it: the latest such event on the server.
struct CauseRule {
    EventKind effect;
    EventKind cause;
    std::string_view sharedValue; ///< If given, both must have it, and agree.
};

/// Events that the server numbers, and that each machine then plays. The number pairs them, however wrong a clock is.
struct NumberedEvents {
    std::string name;
    EventKind onServer;
    EventKind played;
    std::string_view number; ///< The name of the value, like the next.
    std::string_view detail; ///< One that both agree on.
};

/// A value of events that is one of an enum field's, so that a log may give it by name or by number.
struct EnumValue {
    std::string_view name;
    FieldId field;
};

/// What every layer may know of a kind of entity. It is one part of the kind's registration.
struct KindDescription {
    std::string name;
    /// The groups of fields that are its own, the most telling first.
    std::vector<std::string> fieldGroups;
    /// What a report plots where no finding names a field.
    std::vector<std::string> usualPlots;
    std::vector<EventKind> events;
    std::vector<EnumValue> enumValues;
    std::vector<NumberedEvents> numberedEvents;
    /// The first rule that finds a cause wins.
    std::vector<CauseRule> causeRules;
    /// Words for a value in its events' sentences; none where the plain value will do.
    std::function<std::optional<std::string>(std::string_view name, const Value& value)> wordsFor;
    /// In seconds: how long its rules may wait between a cause and its effect.
    std::function<double(const Header&)> longestTimer;
    /// What two runs are compared by, like "apex=max:body.height".
    std::vector<std::string> measures{};
};

using KindDescriptions = KindTable<KindDescription>;

struct DeclaredEvent {
    const EventKind* event = nullptr;      ///< Null for a game's own, which nobody has declared.
    const KindDescription* kind = nullptr; ///< Null unless it belongs to one kind of entity.
};
DeclaredEvent findEventKind(std::string_view name);

} // namespace walkerscope
