#include "sim/scripted/record/ClientAgreement.h"

#include "protocol/model/ScriptFaultEvents.h"
#include "protocol/model/Tolerances.h"
#include "sim/scripted/machine/Machine.h"
#include "sim/scripted/record/PendingTimers.h"

namespace walkerscope::sim::scripted {
namespace {

/// Fewer changes may only be a flag that the next frame clears.
constexpr Tick fewestTicksOfReplay = 10;

/// One entity on the machines that are compared.
struct ComparedCopies {
    const Machine* server;
    Machine* early;
    const Machine* witness; ///< In a trial, a second early client, which must agree with the first.
    Machine* late;
    EntityId entity;
    std::uint32_t life;

    bool areAllThere() const
    {
        return std::ranges::all_of(std::array<const Machine*, 3>{server, early, late}, [this](const Machine* machine) {
            return machine->copy(entity) && machine->copy(entity)->life == life;
        });
    }

    /// What could still remove a difference that there was in that tick; empty if nothing could.
    std::string pendingSince(Tick tick, std::size_t item, const RecordedMember* member) const
    {
        Run& run = server->run();
        for (const Machine* machine : std::array<const Machine*, 3>{server, early, late}) {
            if (const std::string timer = pendingTimerOf(*machine, tick, late->copy(entity)->item(item), member);
                !timer.empty())
                return "the timer for " + timer;
            if (machine->copies().withFrameEvents.contains(entity) &&
                run.now < tick + allowedLagOf(run.scenario.described))
                return "a frame event";
        }
        return run.underWay.hasAnyFrom(tick) ? "a message" : "";
    }
};

class MemberComparison {
public:
    MemberComparison(const ComparedCopies& copies, std::size_t item, std::size_t member)
        : m_copies(copies), m_item(item), m_member(member)
    {
    }

    void compare(const std::string& wantedPart, std::vector<OpenDifference>& open) const
    {
        const bool isTrial = m_copies.witness != nullptr;
        // A trial compares a property with the server's. A listed member may have become one by its fix.
        if ((isTrial && recorded().property >= 0) || !stateOn(*m_copies.early).digest || noteReplay())
            return;
        const bool isUnchanged = stateOn(*m_copies.early).digest == stateOn(*m_copies.late).digest;
        if (isTrial && (isUnchanged || stateOn(*m_copies.early).wasSimulated || stateOn(*m_copies.late).wasSimulated))
            return;

        const PartDigests early = partsOn(*m_copies.early);
        const PartDigests late = partsOn(*m_copies.late);
        const bool hasParts = early.size() > 1 || late.size() > 1;
        bool isJudged = false;
        std::vector<std::pair<int, const enforce::Field*>> differing;
        for (const auto& [field, part] : early) {
            const auto other = late.find(field);
            if (other == late.end() || !part.value || !other->second.value ||
                (!wantedPart.empty() && field && wantedPart != field->variable->name))
                continue;
            isJudged = isJudged || field || wantedPart.empty() || wantedPart == "count";
            if (part.value != other->second.value)
                differing.emplace_back(part.depth, field);
        }
        if (differing.empty() && isJudged && !isTrial && hasEverChanged())
            m_copies.late->log().noteAfter({}, scriptFaultEvents.clientsAgree, m_copies.entity,
                                           valuesOf(nullptr, *m_copies.early));

        // A different number of objects explains all that differs within them.
        std::ranges::sort(differing, {}, [](const auto& part) {
            return std::pair(part.first, part.second ? part.second->fullName() : "");
        });
        for (const auto& [depth, field] : differing) {
            const bool isComparedWithServer = isTrial && recorded().isCompared && (!field || !recorded().isOnlySaved);
            if (depth == differing.front().first && !isComparedWithServer &&
                (!isTrial || valueOn(*m_copies.witness, field) == early.at(field).value))
                open.push_back(noteDifference(field, hasParts, early.at(field), late.at(field)));
        }
    }

private:
    const Item& itemOn(const Machine& machine) const { return machine.copy(m_copies.entity)->item(m_item); }
    const MemberState& stateOn(const Machine& machine) const { return itemOn(machine).members[m_member]; }
    const RecordedMember& recorded() const { return itemOn(*m_copies.server).plan->members[m_member]; }

    bool hasEverChanged() const
    {
        return stateOn(*m_copies.early).changedAt != longAgo || stateOn(*m_copies.late).changedAt != longAgo;
    }

    PartDigests partsOn(const Machine& machine) const
    {
        return partDigestsOf(machine.run().types(), itemOn(machine).object->fields[recorded().field->index],
                             machine.run().roundings);
    }

    std::optional<std::uint64_t> valueOn(const Machine& machine, const enforce::Field* field) const
    {
        const PartDigests parts = partsOn(machine);
        return parts.contains(field) ? parts.at(field).value : std::nullopt;
    }

    Values valuesOf(const enforce::Field* field, const Machine& other) const
    {
        return Values()
            .add("field", recorded().name)
            .add("subject", field ? field->fullName() : recorded().name)
            .add("other", other.name());
    }

    bool noteReplay() const
    {
        const MemberState& late = stateOn(*m_copies.late);
        const Tick endedAt = stateOn(*m_copies.early).changedAt;
        if (late.simulatedTicks < fewestTicksOfReplay || endedAt == longAgo ||
            endedAt >= m_copies.late->copy(m_copies.entity)->madeAt)
            return false;
        m_copies.late->log().noteAfter(late.firstCallbackWrite, scriptFaultEvents.joinerReplays, m_copies.entity,
                                       Values().add("field", recorded().name).add("other", m_copies.early->name()));
        return true;
    }

    OpenDifference noteDifference(const enforce::Field* field, bool hasParts, const PartDigest& early,
                                  const PartDigest& late) const
    {
        // A joiner whose value is the server's only because neither ever changed it is the one that lacks something.
        const MemberState& onServer = stateOn(*m_copies.server);
        const bool isEarlyStale = valueOn(*m_copies.server, field) == late.value && onServer.changedAt != longAgo &&
                                  onServer.changedAt > stateOn(*m_copies.early).changedAt;
        Machine& wrong = isEarlyStale ? *m_copies.early : *m_copies.late;
        const Tick now = wrong.run().now;
        const std::string pending = m_copies.pendingSince(now, m_item, &recorded());
        const char* ownPart = hasParts ? "count" : "";
        Values values = valuesOf(field, isEarlyStale ? *m_copies.late : *m_copies.early)
                            .add("part", std::string(field ? field->variable->name : ownPart))
                            .add("value", (isEarlyStale ? early : late).sample)
                            .add("otherValue", (isEarlyStale ? late : early).sample)
                            .add("lacks", isEarlyStale ? "change" : "state")
                            .add("pending", pending.empty() ? "a message" : pending);
        EventId cause = (isEarlyStale ? onServer : stateOn(*m_copies.early)).write.event;
        const EventId event =
            wrong.log().noteAfter(cause ? cause : stateOn(*m_copies.late).write.event, scriptFaultEvents.clientsDiffer,
                                  m_copies.entity, std::move(values));
        return {event, [*this, field, now, before = std::pair(early.value, late.value)] {
                    using Outcome = OpenDifference::Outcome;
                    if (!m_copies.areAllThere())
                        return Outcome::Superseded;
                    if (!m_copies.pendingSince(now, m_item, &recorded()).empty())
                        return Outcome::Open;
                    const auto after = std::pair(valueOn(*m_copies.early, field), valueOn(*m_copies.late, field));
                    if (after == before)
                        return Outcome::Differs;
                    return after.first && after.first == after.second ? Outcome::Agrees : Outcome::Superseded;
                }};
    }

    ComparedCopies m_copies;
    std::size_t m_item;
    std::size_t m_member;
};

void compareCall(const ComparedCopies& copies, const std::string& call, std::vector<OpenDifference>& open)
{
    const auto hasCalled = [copies, call](const Machine& machine) {
        return machine.copy(copies.entity)->setterCalls.contains(call);
    };
    if (!hasCalled(*copies.early) || (copies.witness && (hasCalled(*copies.late) || !hasCalled(*copies.witness))))
        return;
    const auto& [count, last] = copies.early->copy(copies.entity)->setterCalls.at(call);
    // A second call may have undone the first.
    if (copies.witness && count > 1)
        return;
    const Values values = Values()
                              .add("field", call + "()")
                              .add("subject", call)
                              .add("other", copies.early->name())
                              .add("lacks", "call")
                              .add("value", "never called")
                              .add("otherValue", "called")
                              .add("pending", "a message");
    open.push_back({copies.late->log().noteAfter(last, scriptFaultEvents.clientsDiffer, copies.entity, values),
                    [copies, hasCalled, now = copies.late->run().now] {
                        using Outcome = OpenDifference::Outcome;
                        if (!copies.areAllThere())
                            return Outcome::Superseded;
                        if (hasCalled(*copies.late))
                            return Outcome::Agrees;
                        return copies.pendingSince(now, 0, nullptr).empty() ? Outcome::Differs : Outcome::Open;
                    }});
}

void compareEntity(const ComparedCopies& copies, std::vector<OpenDifference>& open)
{
    const Copy& original = *copies.server->copy(copies.entity);
    if (copies.witness) {
        for (std::size_t item = 0; item < original.objects.size(); ++item) {
            for (std::size_t member = 0; member < original.item(item).members.size(); ++member)
                MemberComparison(copies, item, member).compare({}, open);
        }
        for (const auto& [call, calls] : copies.early->copy(copies.entity)->setterCalls)
            compareCall(copies, call, open);
        return;
    }
    Run& run = copies.server->run();
    for (const auto& [name, part, call] : run.entities.templateOf(copies.entity).alike) {
        if (!call.empty()) {
            compareCall(copies, call, open);
            continue;
        }
        const ItemPlan& plan = *original.item(name.item).plan;
        const int member = plan.memberOfField[run.types().memberOf(*plan.type, name.name)->index];
        MemberComparison(copies, name.item, member).compare(part, open);
    }
}

} // namespace

std::vector<OpenDifference> compareClients(const Machine& server, std::list<Link>& links)
{
    const ScriptedScenario& scenario = server.scenario();
    std::vector<OpenDifference> open;
    for (const EntityId entity : server.copies().ids()) {
        if (!scenario.isTrial && server.run().entities.templateOf(entity).alike.empty())
            continue;
        const Copy& original = *server.copy(entity);
        std::vector<Machine*> clients;
        for (Link& link : links) {
            const Copy* copy = link.client.copy(entity);
            if (copy && copy->isStreamedIn && copy->life == original.life && !copy->objects.empty() &&
                original.owner != link.client.name() && link.views[entity].changesUnderWay == 0 &&
                std::ranges::count(scenario.actions, link.client.name(), &Action::machine) == 0)
                clients.push_back(&link.client);
        }
        std::ranges::stable_sort(clients, {}, [entity](const Machine* client) { return client->copy(entity)->madeAt; });
        if (clients.size() >= (scenario.isTrial ? 3 : 2))
            compareEntity(
                {&server, clients[0], scenario.isTrial ? clients[1] : nullptr, clients.back(), entity, original.life},
                open);
    }
    return open;
}

} // namespace walkerscope::sim::scripted
