#include "sim/enforce/lint/Delivery.h"
#include "sim/enforce/lint/PlainClasses.h"
#include "sim/enforce/lint/rules/Rules.h"

namespace walkerscope::enforce::rules {

namespace {

/// The members that the routine saves, itself or through helpers and getters, and that its class loads again.
std::vector<Member> savedMembersOf(CallGraph& graph, const Routine& save)
{
    const auto isSure = [](const CallEdge& call) { return call.isCertain && staysOnMachine(call); };
    std::vector<const Routine*> loads;
    for (const Method& method : save.method.owner->methods(save.name() == "RplSave" ? "RplLoad" : "OnRplLoad")) {
        if (const Routine* load = graph.find(*method.function))
            loads.push_back(load);
    }
    const RoutineSet loading = reachedFrom(loads, isSure);
    const auto isLoaded = [&](const MemberAccess* access) {
        return access->isWrite && loading.contains(access->within);
    };
    const auto helpsToSave = [&](const CallEdge& call) {
        return isSure(call) && takesStream(*call.within->method.function);
    };
    std::vector<Member> members;
    findCallee(save, helpsToSave, [&](const Routine& saver) {
        for (const MemberAccess& read : saver.accesses) {
            if (!read.isWrite && !isProperty(read.member.variable) &&
                std::ranges::any_of(graph.accessesOf(*read.member.variable), isLoaded))
                members.push_back(read.member);
        }
        return false;
    });
    return members;
}

/// What the search needs to know of every routine.
struct Senders {
    RoutineSet announcing;   ///< They bump or broadcast for their own object.
    RoutineSet broadcasting; ///< They broadcast without asking where they run, so they are meant for the server.
};

/// Searches the callers of a write for an entry from which the server alone makes it, and sends nothing on the way.
class UnsentSearch {
public:
    UnsentSearch(Linter& linter, const MemberAccess& write, const Delivery& delivery, const Senders& senders)
        : m_linter(linter), m_write(write), m_delivery(delivery), m_senders(senders)
    {
    }

    /// `isOfSaver` says that the member is the saving class's own, and not of an object that it holds.
    const Routine* findEntry(bool isOfSaver)
    {
        add(m_write, {.isOwn = isOfSaver && m_write.isOnThis});
        for (; !m_steps.empty(); m_steps.pop_front()) {
            const auto [routine, path] = m_steps.front();
            if (routine->entry && changesLater(*routine, path))
                return routine;
            for (const CallEdge* call : routine->callers) {
                const bool waits = call->kind == CallEdge::RepeatingTimer || call->kind == CallEdge::Callback;
                if (call->isCertain && staysOnMachine(*call))
                    add(*call, {path.isServerOnly, path.isLater || waits, path.isOwn && call->isOnThis});
            }
        }
        return nullptr;
    }

private:
    struct Path {
        bool isServerOnly = false;
        bool isLater = false; ///< It goes through a repeating timer or a callback.
        bool isOwn = false;   ///< All of it is in the saving object.

        auto operator<=>(const Path&) const = default;
    };

    void add(const Occurrence& step, Path path)
    {
        const Routine& routine = *step.within;
        // What a routine does when it starts a timer or adds a callback is long past when that runs.
        const bool isCovered = !path.isLater && (m_delivery.isSentBy(routine) ||
                                                 m_senders.announcing.contains(&routine) || makesTheObject(routine));
        if (isCovered || handlesRpcOnClients(routine) || !includesServer(step.side()) || step.guard.testsParameter ||
            takesStream(*routine.method.function))
            return;
        path.isServerOnly |=
            step.guard.side == Side::Server || (!routine.entry && m_senders.broadcasting.contains(&routine));
        if (m_seen.emplace(&routine, path).second)
            m_steps.emplace_back(&routine, path);
    }

    /// No client has an object that was just made or spawned.
    bool makesTheObject(const Routine& routine) const
    {
        const Class& object = *m_write.member.owner;
        if (routine.isConstructor())
            return routine.method.owner->isRelatedTo(object);
        const Bindings& bindings = m_linter.bindingsOf(routine.method);
        const bool isOtherObject = !routine.method.owner || !routine.method.owner->isRelatedTo(object);
        return (isOtherObject && routine.spawns) || anyExpression(routine.body(), [&](const Expression& part) {
                   const Class* made =
                       bindings[part].kind == Binding::Construction ? bindings[part].type->declared : nullptr;
                   return made && made->isRelatedTo(object);
               });
    }

    static bool changesLater(const Routine& routine, Path path)
    {
        const Entry entry = routine.entry.value_or(Entry());
        const bool isServerOnly = includesServer(entry.side) && (path.isServerOnly || entry.side == Side::Server);
        switch (entry.kind) {
        case Entry::SetUp: return isServerOnly && path.isLater;
        case Entry::TearDown: return false;
        case Entry::Uncalled: return path.isOwn && !routine.method.function->has(modifiers::isHidden);
        default: return isServerOnly;
        }
    }

    Linter& m_linter;
    const MemberAccess& m_write;
    const Delivery& m_delivery;
    const Senders& m_senders;
    std::deque<std::pair<const Routine*, Path>> m_steps;
    std::set<std::pair<const Routine*, Path>> m_seen;
};

void checkSavedMember(Linter& linter, const Routine& save, const Member& member, const Senders& senders,
                      RoutineSet& reported)
{
    const std::span<const MemberAccess* const> accesses = linter.graph().accessesOf(*member.variable);
    const auto isUsed = [](const MemberAccess* access) {
        return !access->isWrite && !takesStream(*access->within->method.function);
    };
    if (std::ranges::any_of(accesses, isUsed) && !linter.graph().isReadOnClients(*member.variable))
        return;
    const Delivery delivery = Delivery::ofMember(linter.graph(), *member.variable);
    if (delivery.isRepeated() || delivery.alsoRunsFrom(Entry::PropertyCallback))
        return;
    // A held object is often saved whole, with parts that no client needs. An RPC for the member shows that they do.
    const bool isOfSaver = member.owner->isRelatedTo(*save.method.owner);
    if (!isOfSaver && !delivery.exists())
        return;
    // Clients may follow a value by themselves, as they do a countdown.
    const auto isClientsOwn = [](const MemberAccess* access) {
        return access->isWrite && includesClient(access->side()) && isRepeated(*access, Exits::Allowed);
    };
    if (std::ranges::any_of(accesses, isClientsOwn))
        return;
    for (const MemberAccess* write : accesses) {
        // Two subclasses may share a member that only one of them saves.
        if (isOfSaver && write->isOnThis && !write->within->method.owner->isRelatedTo(*save.method.owner))
            continue;
        const Routine* entry =
            write->isWrite ? UnsentSearch(linter, *write, delivery, senders).findEntry(isOfSaver) : nullptr;
        if (!entry || !reported.insert(write->within).second)
            continue;
        const std::string from = entry == write->within ? "" : fmt::format(" from {}", entry->fullName());
        linter.report(*write, fmt::format("{} in {}", member.variable->name, write->within->name()),
                      fmt::format("{} is saved by {}, and its change in {}{} is not sent to the clients that are there",
                                  member.variable->name, save.fullName(), write->within->name(), from),
                      "broadcast the new value; or make it an [RplProp()], and call Replication.BumpMe()");
    }
}

Senders sendersIn(const Linter& linter)
{
    std::vector<const Routine*> senders;
    std::vector<const Routine*> bumpers;
    std::ranges::copy_if(linter.routines(), std::back_inserter(bumpers), &Routine::bumps);
    std::vector<const Routine*> broadcasters;
    for (const RpcCall& rpc : linter.rpcCalls()) {
        if (rpc.receiver() == "Broadcast" || rpc.receiver() == "Owner")
            senders.push_back(rpc.within);
        if (rpc.receiver() == "Broadcast" && rpc.guard.side == Side::Any)
            broadcasters.push_back(rpc.within);
    }
    const auto callsAtOnce = [](const CallEdge& call) {
        return call.isCertain && call.kind == CallEdge::Direct && call.guard.side == Side::Any;
    };
    RoutineSet announcing = reaching(std::move(bumpers), staysOnObject);
    announcing.merge(reaching(std::move(senders), staysOnObject, 1));
    return {std::move(announcing), reaching(std::move(broadcasters), callsAtOnce, 1)};
}

void checkSavedNeverSent(Linter& linter)
{
    const Senders senders = sendersIn(linter);
    std::set<const Variable*> seen;
    RoutineSet reported;
    for (const Routine* save : linter.routines()) {
        if (!save->isEntry(Entry::Save) || isPlainClass(*save->method.owner))
            continue;
        for (const Member& member : savedMembersOf(linter.graph(), *save)) {
            if (!seen.insert(member.variable).second || !holdsValues(linter.types(), member))
                continue;
            linter.countJudged();
            checkSavedMember(linter, *save, member, senders, reported);
        }
    }
}

} // namespace

Rule savedNeverSent()
{
    return {"saved-never-sent",
            Rule::Warning,
            "A member that RplSave writes changes later, and the change is not sent",
            "RplSave runs once for each client, when the entity streams in. A later change on the server reaches only "
            "those who join after it, so clients disagree. The rule is silent where the method, a helper, a timer or a "
            "caller bumps the object or sends an RPC that sets the member, where every machine makes the change "
            "itself, and where only the server reads it.",
            R"(class Tally : ScriptComponent
{
	int m_iCount;

	[RplRpc(RplChannel.Reliable, RplRcver.Server)]
	void RpcAsk_Add() { m_iCount++; }

	override bool RplSave(ScriptBitWriter writer)
	{
		writer.WriteInt(m_iCount);
		return true;
	}

	override bool RplLoad(ScriptBitReader reader) { return reader.ReadInt(m_iCount); }
})",
            R"(class Tally : ScriptComponent
{
	int m_iCount;

	[RplRpc(RplChannel.Reliable, RplRcver.Server)]
	void RpcAsk_Add()
	{
		m_iCount++;
		Rpc(RpcDo_Count, m_iCount);
	}

	[RplRpc(RplChannel.Reliable, RplRcver.Broadcast)]
	void RpcDo_Count(int count) { m_iCount = count; }

	override bool RplSave(ScriptBitWriter writer)
	{
		writer.WriteInt(m_iCount);
		return true;
	}

	override bool RplLoad(ScriptBitReader reader) { return reader.ReadInt(m_iCount); }
})",
            checkSavedNeverSent};
}

} // namespace walkerscope::enforce::rules
