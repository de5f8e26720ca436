#pragma once

// The values that a prefab would give: from a scenario's literals, and from [Attribute] defaults. Both throw Fault.

#include "sim/enforce/run/Object.h"
#include "sim/scripted/scenario/Literal.h"

namespace walkerscope::sim::scripted {

class Machine;

/// The literal as a variable of that type is to have it on the machine. The type is null if it is not known.
enforce::ScriptValue valueOf(Machine& machine, const Literal& literal, const enforce::Type* type);

/// Sets the object's members as a prefab that changes nothing would. Which object a prefab gives is not known.
void applyAttributes(Machine& machine, enforce::Object& object);

} // namespace walkerscope::sim::scripted
