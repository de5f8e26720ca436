#include "sim/enforce/lint/PlainClasses.h"
#include "sim/enforce/lint/rules/Rules.h"

namespace walkerscope::enforce::rules {

namespace {

/// From a menu to a getter. Each further call has conditions that are not understood.
constexpr int mostCallsToRead = 2;

/// Whether the game can get to the write on a client, other than at once as an object is set up or destroyed. Nothing
/// says where a method without callers is meant to run, so it does not count.
bool mayClientChange(const MemberAccess& write)
{
    const auto isLater = [](const CallEdge* use) {
        return use->kind != CallEdge::Direct && use->kind != CallEdge::Rpc && includesClient(use->side());
    };
    const auto startsOnClient = [&](const Routine& routine) {
        const bool isEvent = routine.entry && includesClient(routine.entry->side) && !routine.isEntry(Entry::SetUp) &&
                             !routine.isEntry(Entry::TearDown) && !routine.isEntry(Entry::Uncalled);
        return isEvent || routine.isOfInterface || std::ranges::any_of(routine.callers, isLater);
    };
    const auto isOnClient = [](const CallEdge& call) { return staysOnMachine(call) && includesClient(call.side()); };
    return includesClient(write.side()) && findCaller(*write.within, isOnClient, startsOnClient);
}

/// Whether the game gets to the write on a way that only the server can take.
bool isServersChange(const MemberAccess& write)
{
    const auto isServersStep = [](const Occurrence& step) {
        const auto isCalledByGame = [](const Routine& routine) {
            return routine.entry && !routine.isEntry(Entry::Uncalled);
        };
        return step.side() == Side::Server && findCaller(*step.within, followsAll, isCalledByGame);
    };
    const auto isOnServer = [](const CallEdge& call) { return staysOnMachine(call) && includesServer(call.side()); };
    const auto isCalledByServer = [&](const Routine& routine) {
        return std::ranges::any_of(routine.callers,
                                   [&](const CallEdge* call) { return isOnServer(*call) && isServersStep(*call); });
    };
    return includesServer(write.side()) &&
           (isServersStep(write) || findCaller(*write.within, isOnServer, isCalledByServer));
}

/// The menu, HUD element or question to an action that gets to the read; null if there is none.
const Routine* playersCodeBefore(const MemberAccess& read)
{
    const auto isOpen = [](const Occurrence& step) {
        return includesClient(step.side()) && !step.guard.testsParameter;
    };
    const auto isShown = [](const Routine& routine) {
        return (routine.isOfInterface && !routine.isEntry(Entry::Uncalled)) || routine.isEntry(Entry::ActionQuery);
    };
    const auto leadsOn = [&](const CallEdge& call) {
        return call.kind == CallEdge::Direct && call.isCertain && isOpen(call);
    };
    return !read.isWrite && isOpen(read) ? findCaller(*read.within, leadsOn, isShown, mostCallsToRead) : nullptr;
}

void checkServersMember(Linter& linter, const Variable& member)
{
    const std::span<const MemberAccess* const> accesses = linter.graph().accessesOf(member);
    const auto change = std::ranges::find_if(
        accesses, [](const MemberAccess* access) { return access->isWrite && isServersChange(*access); });
    if (change == accesses.end())
        return;
    linter.countJudged();
    const auto mayBringIt = [](const MemberAccess* access) {
        return takesStream(*access->within->method.function) || (access->isWrite && mayClientChange(*access));
    };
    if (std::ranges::any_of(accesses, mayBringIt))
        return;
    for (const MemberAccess* read : accesses) {
        if (const Routine* shown = playersCodeBefore(*read)) {
            return linter.report(
                **change, member.name,
                fmt::format("only the server changes {}, and {} reads it on a client", member.name, shown->fullName()),
                "make it an [RplProp()], and call Replication.BumpMe() after the change");
        }
    }
}

void checkServerOnlyMember(Linter& linter)
{
    for (const Class* layer : linter.classes()) {
        const bool mayHaveCopies = layer->isA("IEntity") || layer->isA("GenericComponent") ||
                                   layer->isA("WorldSystem") || layer->isA("ScriptedUserAction") ||
                                   layer->inherits(isReplicated);
        if (!mayHaveCopies || isPlainClass(*layer))
            continue;
        for (const Variable* member : layer->declaration->fields) {
            // A list can also be changed by whoever it is handed to.
            if (isInstanceField(member) && !isProperty(member) &&
                !linter.types().typeOf(*member, linter.types().scopeOf(*layer)).type->plainName().empty())
                checkServersMember(linter, *member);
        }
    }
}

} // namespace

Rule serverOnlyMember()
{
    return {
        "server-only-member",
        Rule::Warning,
        "Only the server changes a member that a client shows",
        "Each machine has its own copy of a member that is no property, so a client keeps the first value. It works "
        "for the host of a listen server, so it passes most tests. The rule judges numbers, texts, flags and vectors "
        "that a menu, a HUD element or an action's test reads. It is silent if a client can also change the member, "
        "or if RplSave writes it. A system is the server's if its InitInfo or the mod's config says so.",
        R"(class Well : ScriptComponent
{
	int m_iWater = 10;

	[RplRpc(RplChannel.Reliable, RplRcver.Server)]
	void RpcAsk_Draw() { m_iWater--; }
}

class DrawWater : ScriptedUserAction
{
	override bool CanBeShownScript(IEntity user) { return Well.Cast(GetOwner().FindComponent(Well)).m_iWater > 0; }
})",
        R"(class Well : ScriptComponent
{
	[RplProp()]
	int m_iWater = 10;

	[RplRpc(RplChannel.Reliable, RplRcver.Server)]
	void RpcAsk_Draw()
	{
		m_iWater--;
		Replication.BumpMe();
	}
}

class DrawWater : ScriptedUserAction
{
	override bool CanBeShownScript(IEntity user) { return Well.Cast(GetOwner().FindComponent(Well)).m_iWater > 0; }
})",
        checkServerOnlyMember};
}

} // namespace walkerscope::enforce::rules
