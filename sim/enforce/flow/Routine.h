#pragma once

// The nodes and edges of a CallGraph.

#include "sim/enforce/flow/Entry.h"
#include "sim/enforce/flow/Guards.h"

namespace walkerscope::enforce {

struct Routine;

/// An expression in a routine.
struct Occurrence {
    const Routine* within = nullptr;
    const Expression* expression = nullptr;
    Guard guard;

    /// The machines that can run it.
    Side side() const;
};

/// A use of a method. `expression` is the call, or the method's name where it is passed as a value.
struct CallEdge : Occurrence {
    enum Kind : std::uint8_t {
        Direct,
        Timer,
        RepeatingTimer,
        Callback, ///< It runs later on the same machine.
        Listener, ///< For input or a chat command.
        Rpc,
    };

    Kind kind = Direct;
    const Routine* callee = nullptr;
    bool isCertain = false; ///< False for an override in a subclass, and where the object's type is unknown.
    bool isOnThis = false;
    std::optional<int> delay{}; ///< A timer's, in milliseconds, if it is a literal.
};

/// A read or a write of a member. `expression` is the member's name, or for a write all of the assignment or call.
struct MemberAccess : Occurrence {
    Member member;
    bool isWrite = false;
    bool isOnThis = false;
};

/// `Rpc(Handler, values…)`
struct RpcCall : Occurrence {
    const Class* sender = nullptr; ///< Null if its type is unknown.
    std::vector<Method> handlers;  ///< The methods that its first argument may stand for.

    const Expression& target() const { return *expression->arguments()[0]; }
    List<Expression> values() const { return expression->arguments().subspan(1); }
    /// "Server", "Owner" or "Broadcast"; empty if that is not known.
    std::string_view receiver() const;
};

/// A method or a function with a body, in a mod or a dependency.
struct Routine {
    Method method;
    Scope scope;
    std::optional<Entry> entry{}; ///< Set if it can run without a caller in the graph.
    Side side = Side::Nowhere;    ///< The machines that can run it, by its entry and by all its callers.
    Side home =
        Side::Any; ///< The machines that have its object: a menu is a client's, and a system may be the server's.
    bool isOfInterface = false;
    bool spawns = false;          ///< Its body spawns an entity.
    bool bumps = false;           ///< Its body has a Replication.BumpMe().
    bool usesLocalPlayer = false; ///< Its body asks who plays on this machine.
    std::vector<CallEdge> calls{};
    std::vector<const CallEdge*> callers{};
    std::vector<MemberAccess> accesses{};
    std::vector<RpcCall> rpcs{};

    std::string_view name() const { return method.function->name; }
    /// Like "Class.Method".
    std::string fullName() const;
    const Statement& body() const { return *method.function->body; }
    bool isConstructor() const { return method.owner && name() == method.owner->name(); }
    bool isEntry(Entry::Kind kind) const { return entry && entry->kind == kind; }
};

inline Side Occurrence::side() const
{
    return both(within->side, guard.side);
}

} // namespace walkerscope::enforce
