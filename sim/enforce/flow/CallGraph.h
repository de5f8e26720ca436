#pragma once

// Which method of a mod calls which, and on which machines each can run.

#include "sim/enforce/flow/Routine.h"
#include "sim/enforce/names/Attributes.h"

namespace walkerscope::enforce {

struct EntryPoint {
    const Routine* routine;
    Entry entry;
};

/// The graph of the scripts of mods and dependencies. Calls into the game end there, and what the game calls back is an
/// entry point. It points into the program, and belongs to the thread of its Types.
class CallGraph {
public:
    explicit CallGraph(Types& types, const ServerSystems& serverSystems = {});
    CallGraph(const CallGraph&) = delete;
    CallGraph& operator=(const CallGraph&) = delete;

    /// In the order of the scripts.
    const std::deque<Routine>& routines() const { return m_routines; }
    /// Null for a function without a body, and for one of the game or the engine.
    const Routine* find(const Function& function) const;

    /// All that the game may call: the routines with an entry, and the timers and callbacks.
    std::vector<EntryPoint> entryPoints() const;

    std::span<const MemberAccess* const> accessesOf(const Variable& member) const;
    /// Whether a client can run code that reads the member, other than code that saves, loads or encodes it.
    bool isReadOnClients(const Variable& member) const;

    /// They are made when first asked for.
    const Bindings& bindingsOf(Method method);
    Occurrence occurrenceOf(const Routine& within, const Expression& expression);

private:
    void addRoutine(const Function& function, const Scope& scope, bool isOfServerSystem = false);
    Routine& changeable(const Routine& routine) { return **m_byFunction.find(routine.method.function); }
    void link();
    void addEntries();
    void spreadSides();

    Types& m_types;
    std::deque<Routine> m_routines;
    HashTable<const Function*, Routine*> m_byFunction;
    HashTable<const Variable*, std::vector<const MemberAccess*>> m_accesses;
    Guards::Predicates m_predicates;
    std::unordered_map<const Function*, Bindings> m_bindings;
    std::unordered_map<const Function*, Guards> m_guards;
};

} // namespace walkerscope::enforce
