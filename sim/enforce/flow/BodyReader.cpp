#include "sim/enforce/flow/BodyReader.h"

#include "sim/enforce/names/Attributes.h"

#include <algorithm>

namespace walkerscope::enforce {

namespace {

class BodyReader {
public:
    BodyReader(Routine& routine, const Bindings& bindings, const Guards& guards, const Callees& callees)
        : m_routine(routine), m_bindings(bindings), m_guards(guards), m_callees(callees)
    {
    }

    /// An expression is visited before its parts, so a call or an assignment can claim its operands first.
    void visit(const Expression& expression)
    {
        if (const Expression* changed = changedBy(expression); changed && addAccess(*changed, expression))
            m_claimed.push_back(changed);
        if (m_bindings[expression].kind == Binding::Construction)
            addEdges(m_callees.constructorsOf(*m_bindings[expression].type), expression, CallEdge::Direct, nullptr);
        else if (expression.kind == Expression::Call)
            visitCall(expression);
        else if ((expression.kind == Expression::Name || expression.kind == Expression::Member) &&
                 std::erase(m_claimed, &expression) == 0 && !addAccess(expression, expression))
            addPassed(expression, CallEdge::Callback);
    }

private:
    Occurrence occurrenceOf(const Expression& expression) const
    {
        return {&m_routine, &expression, m_guards[expression]};
    }

    /// Returns whether the reference is to a member.
    bool addAccess(const Expression& reference, const Expression& whole)
    {
        const Member member = m_bindings.memberOf(reference);
        if (member && member.owner->origin > Origin::Engine && !member.owner->declaration->isEnum &&
            !member.variable->has(modifiers::isConst))
            m_routine.accesses.push_back({occurrenceOf(whole), member, &whole != &reference, isOfThis(reference)});
        return static_cast<bool>(member);
    }

    void addEdges(const std::vector<Callees::Callee>& callees, const Expression& expression, CallEdge::Kind kind,
                  const Expression* reference)
    {
        for (const auto& [callee, isCertain] : callees)
            m_routine.calls.push_back(
                {occurrenceOf(expression), kind, callee, isCertain, reference && isOfThis(*reference)});
    }

    void addPassed(const Expression& reference, CallEdge::Kind kind)
    {
        addEdges(m_callees.of(m_bindings, reference, nullptr), reference, kind, &reference);
    }

    void visitCall(const Expression& call)
    {
        m_routine.bumps |= isBump(call);
        m_routine.spawns |= call.calledName().starts_with("Spawn");
        m_routine.usesLocalPlayer |= asksForLocalPlayer(call);
        if (call.calledName().empty())
            return;
        m_claimed.push_back(&call.callee());
        addEdges(m_callees.of(m_bindings, call.callee(), &call), call, CallEdge::Direct, &call.callee());
        const CallEdge::Kind kind = howItPassesMethods(call);
        const std::size_t firstPassed = m_routine.calls.size();
        if (kind == CallEdge::Rpc)
            m_routine.rpcs.push_back(
                {occurrenceOf(call), m_bindings.classOf(call.callee()), m_bindings.methodsOf(*call.arguments()[0])});
        if (call.calledName().ends_with("ByName") && call.calledName().starts_with("Call"))
            addCallByName(call, kind);
        addOutArguments(call);
        for (const Expression* argument : call.arguments()) {
            const Expression& passed = argument->unnamed();
            if (m_bindings[passed].kind != Binding::Method)
                continue;
            m_claimed.push_back(&passed);
            // Removing a callback, or asking about it, does not run it.
            if (!call.calledName().starts_with("Remove") && !call.calledName().starts_with("GetRemaining"))
                addPassed(passed,
                          isChatCommand(*m_bindings[passed].methods.front()->function) ? CallEdge::Listener : kind);
        }
        for (CallEdge& passed : std::span(m_routine.calls).subspan(firstPassed)) {
            if (kind == CallEdge::Timer || kind == CallEdge::RepeatingTimer)
                passed.delay = delayOf(call);
        }
    }

    static std::optional<int> delayOf(const Expression& call)
    {
        const Expression* delay = call.calledName().starts_with("CallLater")
                                      ? call.argument(call.calledName() == "CallLater" ? 1 : 2, "delay")
                                      : nullptr;
        if (!delay)
            return 0;
        return delay->kind == Expression::Integer ? std::optional(delay->integer) : std::nullopt;
    }

    void addOutArguments(const Expression& call)
    {
        const Callable* callee = m_bindings[call].callable;
        for (std::size_t index = 0; callee && callee->hasOutParameters && index < call.arguments().size(); ++index) {
            const Expression& argument = *call.arguments()[index];
            if (callee->isOut(index) && addAccess(argument, call))
                m_claimed.push_back(&argument);
        }
    }

    CallEdge::Kind howItPassesMethods(const Expression& call) const
    {
        const std::string_view name = call.calledName();
        const auto isScripted = [](const Method& rpc) { return !rpc.function->has(modifiers::isNative); };
        if (name == "Rpc" && !call.arguments().empty() &&
            std::ranges::none_of(m_bindings.methodsOf(call.callee()), isScripted))
            return CallEdge::Rpc;
        // The world's queries call back before they return.
        if (name.starts_with("Query") || name.starts_with("Trace"))
            return CallEdge::Direct;
        if (name == "AddActionListener")
            return CallEdge::Listener;
        if (name == "CallLater" || name == "CallLaterByName") {
            const Expression* repeats = call.argument(name == "CallLater" ? 2 : 3, "repeat");
            const bool isOnce =
                !repeats || repeats->isFalse() || (repeats->kind == Expression::Integer && repeats->integer == 0);
            return isOnce ? CallEdge::Timer : CallEdge::RepeatingTimer;
        }
        return name == "Call" || name == "CallByName" ? CallEdge::Timer : CallEdge::Callback;
    }

    /// `CallLaterByName(object, "Method", …)`
    void addCallByName(const Expression& call, CallEdge::Kind kind)
    {
        if (call.arguments().size() < 2 || call.arguments()[1]->kind != Expression::String)
            return;
        const Expression& object = *call.arguments()[0];
        const Expression& name = *call.arguments()[1];
        addEdges(m_callees.named(name.text, m_bindings.typeOf(object).declared), name, kind,
                 object.isName("this") ? &object : nullptr);
    }

    Routine& m_routine;
    const Bindings& m_bindings;
    const Guards& m_guards;
    const Callees& m_callees;
    std::vector<const Expression*> m_claimed; ///< Names that have been dealt with, and are yet to be visited.
};

} // namespace

void readBody(Routine& routine, const Bindings& bindings, const Guards& guards, const Callees& callees)
{
    BodyReader reader(routine, bindings, guards, callees);
    forEachExpression(routine.body(), [&reader](const Expression& expression) { reader.visit(expression); });
}

} // namespace walkerscope::enforce
