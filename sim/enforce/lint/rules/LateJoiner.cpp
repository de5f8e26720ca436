#include "sim/enforce/flow/LastingEffects.h"
#include "sim/enforce/lint/Delivery.h"
#include "sim/enforce/lint/PlainClasses.h"
#include "sim/enforce/lint/rules/Rules.h"

namespace walkerscope::enforce::rules {

namespace {

/// The names in what a joining client is sent or runs: saving, loading, the properties' callbacks, and all that those
/// call.
std::set<std::string_view> namesThatReachAJoiner(const Class& layer)
{
    std::vector<const Class*> family;
    const auto add = [&family](const Class& any) { return family.emplace_back(&any) == nullptr; };
    layer.inherits(add);
    layer.hasSubclass(add);
    std::set<std::string_view> names{"RplSave", "RplLoad", "OnRplSave", "OnRplLoad"};
    std::multimap<std::string_view, const Statement*> bodies;
    for (const Class* relative : family) {
        for (const Variable* field : relative->declaration->fields)
            names.insert(callbackOf(*field) ? callbackOf(*field)->text : "");
        for (const Function* method : relative->declaration->methods) {
            if (method->body)
                bodies.emplace(method->name, method->body);
        }
    }
    for (std::vector<std::string_view> open(names.begin(), names.end()); !open.empty();) {
        const auto [first, end] = bodies.equal_range(open.back());
        open.pop_back();
        for (auto body = first; body != end; ++body) {
            forEachExpression(*body->second, [&](const Expression& part) {
                if ((part.kind == Expression::Name || part.kind == Expression::Member) &&
                    names.insert(part.text).second)
                    open.push_back(part.text);
            });
        }
    }
    return names;
}

/// Whether the routine sets things back by itself: in each frame, from a timer, or on an event.
bool runsByItself(const Routine& routine)
{
    return routine.isEntry(Entry::Frame) || std::ranges::any_of(routine.callers, [](const CallEdge* use) {
               return use->kind != CallEdge::Direct && use->kind != CallEdge::Rpc;
           });
}

bool callsOwnHelperOnClient(const CallEdge& call)
{
    return staysOnObject(call) && includesClient(call.side());
}

/// A joiner starts with that value anyway.
bool restoresFirstValue(const MemberAccess& write)
{
    const Expression& change = *write.expression;
    const Variable& member = *write.member.variable;
    if (change.kind != Expression::Assign || change.op != Operator::None || !member.attributes.empty())
        return change.calledName() == "Clear";
    const auto isWhole = [](const Expression& value) {
        return value.kind == Expression::Bool || value.kind == Expression::Integer;
    };
    return change.left().kind != Expression::Index && isWhole(change.right()) &&
           (!member.value || isWhole(*member.value)) &&
           change.right().integer == (member.value ? member.value->integer : 0);
}

/// Mods address one player by a broadcast whose handler compares an id with that of the local player.
bool isForOnePlayer(const Occurrence& change)
{
    return change.within->usesLocalPlayer && (change.guard.isInBranch || change.guard.followsExit);
}

/// What a joining client gets of one class.
struct JoinerState {
    std::set<std::string_view> names;
    std::set<std::string_view>
        effects; ///< The lasting effects that the class has for a joiner too, or undoes by itself.
};

JoinerState joinerStateOf(Linter& linter, const Class& owner)
{
    JoinerState state{namesThatReachAJoiner(owner), {}};
    const auto isAutomatic = [](const Routine& routine) {
        return runsByItself(routine) && includesClient(routine.side);
    };
    for (const Class* layer = &owner; layer; layer = layer->parent) {
        for (const Function* function : layer->declaration->methods) {
            const Routine* routine = linter.graph().find(*function);
            if (!routine)
                continue;
            const Bindings& bindings = linter.bindingsOf(routine->method);
            forEachExpression(routine->body(), [&](const Expression& call) {
                const std::string_view effect = lastingEffectOf(bindings, call);
                if (!effect.empty() && (state.names.contains(routine->name()) ||
                                        findCaller(*routine, callsOwnHelperOnClient, isAutomatic)))
                    state.effects.insert(effect);
            });
        }
    }
    return state;
}

class JoinerSearch {
public:
    JoinerSearch(Linter& linter, const Routine& handler, const JoinerState& joiner, std::set<const Variable*>& reported)
        : m_linter(linter), m_handler(handler), m_reported(reported), m_joiner(joiner)
    {
    }

    /// `routine` is the handler or one of its helpers.
    void check(const Routine& routine)
    {
        for (const MemberAccess& access : routine.accesses) {
            if (access.isWrite && (access.isOnThis || isOfSavedObject(access.member)) &&
                includesClient(access.guard.side) && (&routine == &m_handler || isSetFromParameter(access)))
                checkMember(access);
        }
        const Bindings& bindings = m_linter.bindingsOf(routine.method);
        forEachExpression(routine.body(), [&](const Expression& call) {
            if (const std::string_view effect = lastingEffectOf(bindings, call); !effect.empty())
                checkSetter(m_linter.graph().occurrenceOf(routine, call), effect);
        });
    }

private:
    /// Whether the member belongs to an object that the handler's class holds, and of which it saves other members.
    bool isOfSavedObject(const Member& member) const
    {
        const auto isSaving = [this](const MemberAccess* access) {
            const Method method = access->within->method;
            return takesStream(*method.function) && method.owner && method.owner->isRelatedTo(*m_handler.method.owner);
        };
        const auto isStreamed = [](const MemberAccess* access) {
            return takesStream(*access->within->method.function);
        };
        return isPlainClass(*member.owner) &&
               std::ranges::none_of(m_linter.graph().accessesOf(*member.variable), isStreamed) &&
               std::ranges::any_of(member.owner->declaration->fields, [&](const Variable* other) {
                   return std::ranges::any_of(m_linter.graph().accessesOf(*other), isSaving);
               });
    }

    /// A helper also keeps caches and counters, which the broadcast does not carry.
    bool isSetFromParameter(const MemberAccess& write) const
    {
        const Bindings& bindings = m_linter.bindingsOf(write.within->method);
        return !write.guard.testsParameter && !write.guard.isInBranch &&
               anyExpression(*write.expression, [&](const Expression& part) {
                   return std::ranges::count(write.within->method.function->parameters, bindings.localOf(part)) > 0;
               });
    }

    void checkMember(const MemberAccess& write)
    {
        const Variable& member = *write.member.variable;
        if (member.has(modifiers::isStatic) || !write.member.owner->script->errors.empty() ||
            restoresFirstValue(write) || isForOnePlayer(write))
            return;
        if (!holdsValues(m_linter.types(), write.member))
            return;
        m_linter.countJudged();
        if (isProperty(&member) || m_joiner.names.contains(member.name) || !isLastingState(write))
            return;
        const Delivery delivery = Delivery::ofMember(m_linter.graph(), member);
        if (delivery.isRepeated() || delivery.servesJoiners() || !m_reported.insert(&member).second)
            return;
        m_linter.report(write, member.name,
                        fmt::format("{} is set by the broadcast {}, and a client that joins later never gets it",
                                    member.name, m_handler.name()),
                        "make it an [RplProp()], or write it in RplSave and read it in RplLoad");
    }

    /// Whether other code reads the member on a client, and nothing that runs by itself there sets it back.
    bool isLastingState(const MemberAccess& write) const
    {
        // A list that a handler both fills and trims holds only recent entries.
        const auto calls = [&](std::string_view start) {
            return anyExpression(write.within->body(), [&](const Expression& part) {
                return part.kind == Expression::Member && part.text.starts_with(start) &&
                       part.object().text == write.member.variable->name;
            });
        };
        if (calls("Insert") && calls("Remove") && calls("Count"))
            return false;
        bool isRead = false;
        bool isReadOnClient = false;
        for (const MemberAccess* other : m_linter.graph().accessesOf(*write.member.variable)) {
            if (other->within == write.within)
                continue;
            // Handing it to a method as `inout` does not show that it is set back.
            if (other->isWrite && changedBy(*other->expression) && includesClient(other->side()) &&
                findCaller(*other->within, callsOwnHelperOnClient, runsByItself, 1))
                return false;
            isRead |= !other->isWrite;
            isReadOnClient |= !other->isWrite && includesClient(other->side());
        }
        // Code that was not read may use a public member.
        return isReadOnClient || (!isRead && !write.member.variable->has(modifiers::isHidden));
    }

    void checkSetter(const Occurrence& call, std::string_view effect)
    {
        if (!includesClient(call.guard.side))
            return;
        m_linter.countJudged();
        const Delivery delivery({call.within});
        if (isForOnePlayer(call) || m_joiner.effects.contains(effect) || delivery.isRepeated() ||
            delivery.servesJoiners())
            return;
        m_linter.report(
            call, fmt::format("{} in {}", call.expression->calledName(), call.within->name()),
            fmt::format("the broadcast {} changes an entity's {}, and a client that joins later never gets that",
                        m_handler.name(), effect),
            "keep the state in an [RplProp()], and make this call in its onRplName callback");
    }

    Linter& m_linter;
    const Routine& m_handler;
    std::set<const Variable*>& m_reported;
    const JoinerState& m_joiner;
};

void checkLateJoiner(Linter& linter)
{
    std::map<const Class*, JoinerState> states;
    std::set<const Variable*> reported;
    for (const Routine* handler : linter.routines()) {
        if (!handler->isEntry(Entry::Rpc) || receiverOf(handler->method) != "Broadcast")
            continue;
        const auto [state, isNew] = states.try_emplace(handler->method.owner);
        if (isNew)
            state->second = joinerStateOf(linter, *handler->method.owner);
        JoinerSearch search(linter, *handler, state->second, reported);
        search.check(*handler);
        for (const CallEdge& call : handler->calls) {
            if (call.kind == CallEdge::Direct && call.isCertain && call.isOnThis && includesClient(call.guard.side))
                search.check(*call.callee);
        }
    }
}

} // namespace

Rule lateJoiner()
{
    return {
        "late-joiner",
        Rule::Warning,
        "A broadcast changes state that a client who joins later never gets",
        "A broadcast reaches only the clients that have the entity at that moment. What it sets must also be a "
        "property, or be saved in RplSave, to reach those that join or come into range later. That holds for members, "
        "also those of an object that is saved in part, and for an entity's visibility, model, scale, light and "
        "collision layer. The rule is silent about what the "
        "class clears again by itself, sends periodically, addresses to one player or sends again to a joiner. Nor "
        "does it report a list that keeps only the latest entries, or a member that nothing else reads on a client.",
        R"(class Flag : ScriptComponent
{
	int m_iHolder;

	int GetHolder() { return m_iHolder; }

	void Capture(int team)
	{
		RpcDo_Captured(team);
		Rpc(RpcDo_Captured, team);
	}

	[RplRpc(RplChannel.Reliable, RplRcver.Broadcast)]
	void RpcDo_Captured(int team) { m_iHolder = team; }
})",
        R"(class Flag : ScriptComponent
{
	[RplProp()]
	int m_iHolder;

	int GetHolder() { return m_iHolder; }

	void Capture(int team)
	{
		m_iHolder = team;
		Replication.BumpMe();
	}
})",
        checkLateJoiner};
}

} // namespace walkerscope::enforce::rules
