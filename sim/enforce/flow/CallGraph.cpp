#include "sim/enforce/flow/CallGraph.h"

#include "sim/enforce/flow/BodyReader.h"
#include "sim/enforce/flow/Walks.h"
#include "sim/enforce/names/Attributes.h"

#include <algorithm>

namespace walkerscope::enforce {

CallGraph::CallGraph(Types& types, const ServerSystems& serverSystems) : m_types(types)
{
    const auto isOnClients = [&](const Class& layer) {
        return !isServerSystem(*types.program().findClass(layer.name()), serverSystems);
    };
    for (const Class& layer : types.program().classes()) {
        if (layer.origin < Origin::Dependency || layer.declaration->methods.empty())
            continue;
        const Scope scope = types.scopeOf(layer);
        const bool isOfServerSystem = !isOnClients(layer) && !layer.hasSubclass(isOnClients);
        for (const Function* function : layer.declaration->methods)
            addRoutine(*function, scope, isOfServerSystem);
    }
    for (const auto& [script, origin] : types.program().sources()) {
        for (const Function* function :
             origin >= Origin::Dependency ? List<Function>(script->functions) : List<Function>())
            addRoutine(*function, {script.get(), origin});
    }
    const Callees callees(m_routines);
    for (Routine& routine : m_routines) {
        // Keeping these for every function would double the memory that a large mod needs.
        const Bindings bindings(types, routine.scope, *routine.method.function);
        readBody(routine, bindings, Guards(bindings, m_predicates), callees);
        if (!routine.entry && callees.isCommon(routine.name()))
            routine.entry = uncalledEntryOf(routine.method);
    }
    link();
    addEntries();
    spreadSides();
}

void CallGraph::addRoutine(const Function& function, const Scope& scope, bool isOfServerSystem)
{
    if (!function.body)
        return;
    Routine& routine = m_routines.emplace_back(Routine{{scope.layer, &function}, scope});
    routine.entry = declaredEntryOf(m_types.program(), routine.method);
    routine.isOfInterface = isOfInterface(routine.method);
    if (routine.isOfInterface)
        routine.home = Side::Client;
    else if (isOfServerSystem && !function.has(modifiers::isStatic))
        routine.home = Side::Server;
    m_byFunction[&function] = &routine;
}

void CallGraph::link()
{
    for (const Routine& routine : m_routines) {
        for (const CallEdge& call : routine.calls)
            changeable(*call.callee).callers.push_back(&call);
        for (const MemberAccess& access : routine.accesses)
            m_accesses[access.member.variable].push_back(&access);
    }
}

void CallGraph::addEntries()
{
    std::vector<const Routine*> entries;
    for (Routine& routine : m_routines) {
        if (!routine.entry && std::ranges::count(routine.callers, CallEdge::Listener, &CallEdge::kind) > 0)
            routine.entry = {isChatCommand(*routine.method.function) ? Entry::ChatCommand : Entry::Input, Side::Client};
        if (!routine.entry &&
            std::ranges::count(routine.callers, &routine, &CallEdge::within) == std::ssize(routine.callers))
            routine.entry = uncalledEntryOf(routine.method);
        if (routine.entry)
            entries.push_back(&routine);
    }
    // What is left are cycles that nothing outside calls, and what they call.
    RoutineSet reached = reachedFrom(entries, followsAll);
    for (Routine& routine : m_routines) {
        if (reached.contains(&routine))
            continue;
        routine.entry = uncalledEntryOf(routine.method);
        reached.merge(reachedFrom({&routine}, [&](const CallEdge& call) { return !reached.contains(call.callee); }));
    }
}

void CallGraph::spreadSides()
{
    std::vector<const Routine*> changed;
    const auto widen = [&changed](Routine& routine, Side side) {
        side = either(routine.side, both(side, routine.home));
        if (std::exchange(routine.side, side) != side)
            changed.push_back(&routine);
    };
    for (Routine& routine : m_routines)
        widen(routine, routine.entry ? routine.entry->side : Side::Nowhere);
    while (!changed.empty()) {
        const Routine& caller = *changed.back();
        changed.pop_back();
        for (const CallEdge& call : caller.calls) {
            if (staysOnMachine(call))
                widen(changeable(*call.callee), call.side());
        }
    }
}

const Routine* CallGraph::find(const Function& function) const
{
    Routine* const* found = m_byFunction.find(&function);
    return found ? *found : nullptr;
}

std::vector<EntryPoint> CallGraph::entryPoints() const
{
    std::vector<EntryPoint> points;
    for (const Routine& routine : m_routines) {
        if (routine.entry)
            points.push_back({&routine, *routine.entry});
        Entry timer{Entry::Timer, Side::Nowhere};
        // Which machines raise the event that a callback waits for is not known.
        Entry callback{Entry::Callback, Side::Nowhere, true};
        for (const CallEdge* use : routine.callers) {
            if (use->kind == CallEdge::Timer || use->kind == CallEdge::RepeatingTimer)
                timer.side = either(timer.side, use->side());
            else if (use->kind == CallEdge::Callback)
                callback.side = either(callback.side, use->side());
        }
        callback.isGuess = callback.side == Side::Any;
        for (const Entry& entry : {timer, callback}) {
            if (entry.side != Side::Nowhere)
                points.push_back({&routine, entry});
        }
    }
    return points;
}

std::span<const MemberAccess* const> CallGraph::accessesOf(const Variable& member) const
{
    const std::vector<const MemberAccess*>* found = m_accesses.find(&member);
    return found ? *found : std::span<const MemberAccess* const>();
}

bool CallGraph::isReadOnClients(const Variable& member) const
{
    return std::ranges::any_of(accessesOf(member), [](const MemberAccess* access) {
        return !access->isWrite && includesClient(access->side()) && !takesStream(*access->within->method.function);
    });
}

const Bindings& CallGraph::bindingsOf(Method method)
{
    if (const auto known = m_bindings.find(method.function); known != m_bindings.end())
        return known->second;
    const Source* source = method.owner ? nullptr : &m_types.program().sourceOf(*method.function);
    const Scope scope = source ? Scope{source->script.get(), source->origin} : m_types.scopeOf(*method.owner);
    return m_bindings.try_emplace(method.function, m_types, scope, *method.function).first->second;
}

Occurrence CallGraph::occurrenceOf(const Routine& within, const Expression& expression)
{
    const Guards& guards =
        m_guards.try_emplace(within.method.function, bindingsOf(within.method), m_predicates).first->second;
    return {&within, &expression, guards[expression]};
}

} // namespace walkerscope::enforce
