#pragma once

// What a script says of its replication.

#include "sim/enforce/names/Body.h"

namespace walkerscope::enforce {

inline bool isProperty(const Variable* member)
{
    return member && member->attribute("RplProp");
}
/// Whether that very declaration has any.
bool hasProperties(const Class& layer);
/// Whether it has a property, an RPC, or something that it saves.
bool isReplicated(const Class& layer);

/// Its RplRpc, or that of a method that it overrides; null if it has none.
const Expression* rpcAttributeOf(Method method);
/// "Server", "Owner" or "Broadcast"; empty if it is no RPC.
std::string_view receiverOf(Method method);
/// The string that names a property's callback; null if it has none.
const Expression* callbackOf(const Variable& property);

/// `Replication.BumpMe()`
bool isBump(const Expression& expression);
/// The name or member that an assignment, a ++ or a call like Insert() changes; null if it is none of those.
const Expression* changedBy(const Expression& expression);

} // namespace walkerscope::enforce
