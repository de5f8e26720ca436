#pragma once

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// Formats a value for a table cell, without its unit. A field always gets the same number of decimals, so that its
/// digits stay in place while it changes. Integers are never shortened.
QString steadyTextOf(const Value& value, const FieldInfo& field);
/// Returns what follows a number of the field: " m/s" or "°". It is empty if the field has no unit.
QString unitSuffixOf(const FieldInfo& field);
/// Returns a line with the field's exact values at the playhead, such as "atlas fuel: server 65.2 %, c1 100 %".
QString nameWithValues(const Session& session, EntityId entity, const FieldInfo& field);

} // namespace walkerscope::ui
