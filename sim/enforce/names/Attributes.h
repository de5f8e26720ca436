#pragma once

// What a script's attributes and calls say about its replication.

#include "sim/enforce/names/Bindings.h"

#include <set>

namespace walkerscope::enforce {

inline bool isProperty(const Variable* member)
{
    return member && member->attribute("RplProp");
}
/// Whether this layer itself declares a property.
bool hasProperties(const Class& layer);
/// Whether this layer itself has a property, an RPC or an RplSave.
bool isReplicated(const Class& layer);
/// Whether the function takes a bit stream or a snapshot, as the methods for saving, loading and encoding do.
bool takesStream(const Function& function);

/// The method's RplRpc attribute, or that of a method that it overrides; null if there is none.
const Expression* rpcAttributeOf(Method method);
/// "Server", "Owner" or "Broadcast"; empty if the method is no RPC.
std::string_view receiverOf(Method method);
/// The string that names a property's callback; null if it has none.
const Expression* callbackOf(const Variable& property);

/// Which clients get a property or an RPC.
struct Condition {
    enum Kind { None, OwnerOnly, NoOwner };

    Kind kind = None;
    std::string_view custom{}; ///< The name of a method that decides; empty if there is none.

    static Condition ofProperty(const Expression& attribute);
    static Condition ofRpc(const Expression& attribute);
    bool admits(bool isOwner) const { return kind == None || isOwner == (kind == OwnerOnly); }
};

/// The names of the systems to which a config gives `SystemLocation Server`.
using ServerSystems = std::set<std::string, std::less<>>;
/// Whether the class is a system that only the server has. Its InitInfo overrules the config.
bool isServerSystem(const Class& top, const ServerSystems& configured);

/// Whether a name or a member refers to the running object: `m_x`, `this.m_x` or `super.Method`.
bool isOfThis(const Expression& reference);
/// Whether the expression is `Replication.BumpMe()`.
bool isBump(const Expression& expression);
/// The name or member that an assignment, a ++ or a call like Insert() changes; null if it is none of those.
const Expression* changedBy(const Expression& expression);

} // namespace walkerscope::enforce
