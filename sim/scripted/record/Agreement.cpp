#include "sim/scripted/record/Agreement.h"

#include "protocol/model/Tolerances.h"
#include "sim/scripted/engine/Natives.h"
#include "sim/scripted/record/PendingTimers.h"

#include <fmt/format.h>

namespace walkerscope::sim::scripted {
namespace {

/// One member, on the server and on a client.
struct MemberPair {
    const Machine& server;
    Machine& client;
    const Item& theirs;
    Item& ours;
    std::size_t index; ///< The item's index in its entity.
    std::size_t member;

    const RecordedMember& recorded() const { return ours.plan->members[member]; }

    const enforce::ScriptValue& valueIn(const Item& item) const { return item.object->fields[recorded().field->index]; }

    /// Both values must be known.
    bool agrees() const
    {
        if (ours.members[member].digest == theirs.members[member].digest)
            return true;
        Run& run = client.run();
        // Of a saved list of objects, the source shows only that their number is sent.
        const enforce::Object* list = valueIn(ours).object();
        const enforce::Object* original = valueIn(theirs).object();
        const enforce::Type* item = run.types().layoutOf(*recorded().field->use.type).item.type;
        if (recorded().isOnlySaved && list && original && item && enforce::mayHoldObject(*item))
            return list->items.size() == original->items.size();
        return agreeButForRounding(run.types(), valueIn(ours), valueIn(theirs), run.roundings);
    }

    /// Notes that the server's value is unknown, and that nothing has sent it.
    void noteUnsentUnknown() const
    {
        const enforce::ScriptValue& value = valueIn(theirs);
        client.log().noteIncomplete(fmt::format(
            "{} of {} cannot be compared: the server has written an unknown value to it{}, and {}", recorded().name,
            ours.object->label, value.unknown() ? fmt::format(" (from {})", value.unknown()->source) : "",
            recorded().property >= 0 ? "no BumpMe has sent it" : "nothing has sent it"));
    }

    bool isDue() const
    {
        // A machine that keeps a saved value running by itself, such as a countdown, is never exactly in step.
        if (recorded().isOnlySaved && ours.members[member].wasSimulated)
            return false;
        if (recorded().property < 0)
            return true;
        const enforce::Condition& condition = ours.plan->properties[recorded().property].condition;
        return !theirs.copy->published->items[index][recorded().property].isWithheld &&
               condition.admits(client.owns(*ours.copy)) && condition.admits(theirs.copy->owner == client.name());
    }

    bool wasWrittenByClient() const
    {
        return !ours.members[member].wasReceived &&
               ours.members[member].changedAt > std::max(theirs.members[member].changedAt, ours.copy->madeAt);
    }

    std::string reason() const
    {
        if (wasWrittenByClient() && recorded().property < 0 && !recorded().isOnlySaved)
            return fmt::format("each machine computes it, and {} got another result", client.name());
        if (wasWrittenByClient())
            return fmt::format("{} wrote it itself{}", client.name(),
                               recorded().property < 0 ? ""
                                                       : ", and properties go only from the server to the clients");
        // The run leaves out the bump by which the game's mode corrects its clock.
        if (recorded().property >= 0 && ours.plan->type->isA("SCR_BaseGameMode"))
            return "the server wrote it without a BumpMe, so it waits up to 10 s for the game mode's own";
        if (recorded().property >= 0)
            return "the server wrote it, and no BumpMe of that class has sent it since";
        const Tick written = theirs.members[member].changedAt;
        if (written == longAgo)
            return "";
        if (recorded().isOnlySaved && written > ours.copy->madeAt)
            return "it is saved for joiners, and nothing sent the server's later change";
        return written <= ours.copy->madeAt ? "it is not a property, and the server wrote it before this copy was made"
                                            : "it is no property, and nothing brought the server's value";
    }

    EventId noteDifference(const std::string& pending) const
    {
        const auto valueOn = [this](const Item& item) { return listed({&valueIn(item), 1}); };
        Values values = Values()
                            .add("field", recorded().name)
                            .add("value", valueOn(ours))
                            .add("serverValue", valueOn(theirs))
                            .add("reason", reason());
        const EventId& serverWrite = theirs.members[member].write.event;
        return client.log().noteAfter(
            wasWrittenByClient() || !serverWrite ? ours.members[member].write.event : serverWrite,
            commonEvents.copyDiffers, ours.copy->id, pending.empty() ? values : values.add("pending", pending));
    }
};

/// The method of a timer that was set before the difference began, and has yet to fire; empty if there is none.
std::string pendingTimer(const MemberPair& pair, Tick differsSince)
{
    for (const Machine* machine : {&std::as_const(pair.client), &pair.server}) {
        std::string timer = pendingTimerOf(*machine, differsSince, pair.ours, &pair.recorded());
        if (!timer.empty())
            return timer;
    }
    return {};
}

void compareMember(const MemberPair& pair)
{
    const Run& run = pair.client.run();
    MemberState& state = pair.ours.members[pair.member];
    const MemberState& onServer = pair.theirs.members[pair.member];
    const bool agrees = state.digest && onServer.digest && pair.agrees();
    // After a stopped call, which is reported itself, unknown values are expected.
    const bool isUnknown = !state.digest || (!onServer.digest && !run.stoppedCalls.stops.empty());
    if (isUnknown || agrees || !pair.isDue()) {
        state.differsSince.reset();
        state.hasReportedDifference = false;
        // A value that has never changed would agree under any code.
        if (agrees && onServer.digest != onServer.firstDigest && !std::exchange(state.hasReportedAgreement, true))
            pair.client.log().noteAfter(state.write.event, commonEvents.copyAgrees, pair.ours.copy->id,
                                        Values().add("field", pair.recorded().name));
        return;
    }
    // While the client's value still changes, something is updating it.
    if (!state.differsSince || state.changedAt == run.now)
        state.differsSince = run.now;
    // A frame event may be counting down to send it.
    const EntityId entity = pair.ours.copy->id;
    const Tick wait =
        pair.client.copies().withFrameEvents.contains(entity) || pair.server.copies().withFrameEvents.contains(entity)
            ? allowedLagOf(run.scenario.described)
            : 1;
    if (state.hasReportedDifference || run.now < *state.differsSince + wait ||
        run.underWay.hasAnyFrom(*state.differsSince))
        return;
    if (pendingTimer(pair, *state.differsSince).empty()) {
        state.hasReportedDifference = true;
        if (onServer.digest)
            pair.noteDifference({});
        else
            pair.noteUnsentUnknown();
    }
}

std::function<OpenDifference::Outcome()> watcherOf(const MemberPair& pair, Tick since)
{
    using Outcome = OpenDifference::Outcome;
    return [&server = pair.server, &client = pair.client, entity = pair.ours.copy->id, life = pair.ours.copy->life,
            item = pair.index, member = pair.member, since] {
        const Copy* ours = client.copy(entity);
        const Copy* theirs = server.copy(entity);
        if (!ours || !theirs || ours->life != life || theirs->life != life)
            return Outcome::Superseded;
        const MemberState& state = ours->item(item).members[member];
        if (state.differsSince == since)
            return state.hasReportedDifference ? Outcome::Differs : Outcome::Open;
        return state.digest && state.digest == theirs->item(item).members[member].digest ? Outcome::Agrees
                                                                                         : Outcome::Superseded;
    };
}

template <typename Visit>
void forEachComparedMember(const Machine& server, const Link& link, const Visit& visit)
{
    Machine& client = link.client;
    for (const EntityId entity : link.toCompare) {
        const Copy* copy = client.copy(entity);
        const Copy* original = copy ? server.copy(copy->id) : nullptr;
        if (!original || !copy->isStreamedIn || copy->life != original->life)
            continue;
        // A copy that is being streamed out gets no more values.
        if (const Link::View& view = link.views.at(copy->id); view.life != copy->life || view.changesUnderWay > 0)
            continue;
        for (std::size_t index = 0; index < copy->objects.size(); ++index) {
            Item& item = copy->item(index);
            for (std::size_t member = 0; member < item.members.size(); ++member) {
                if (item.plan->members[member].isCompared)
                    visit(MemberPair{server, client, original->item(index), item, index, member});
            }
        }
    }
}

} // namespace

void compareCopies(const Machine& server, Link& link)
{
    for (const Machine* machine : {&server, &std::as_const(link.client)})
        link.toCompare.insert(machine->copies().changed.begin(), machine->copies().changed.end());
    std::set<EntityId> unsettled;
    forEachComparedMember(server, link, [&unsettled](const MemberPair& pair) {
        compareMember(pair);
        if (const MemberState& state = pair.ours.members[pair.member];
            state.differsSince && !state.hasReportedDifference)
            unsettled.insert(pair.ours.copy->id);
    });
    link.toCompare = std::move(unsettled);
}

std::vector<OpenDifference> noteOpenDifferences(const Machine& server, const Link& link)
{
    std::vector<OpenDifference> open;
    forEachComparedMember(server, link, [&open](const MemberPair& pair) {
        const MemberState& state = pair.ours.members[pair.member];
        if (!state.differsSince || state.hasReportedDifference)
            return;
        if (!pair.theirs.members[pair.member].digest)
            return pair.noteUnsentUnknown();
        const std::string timer = pendingTimer(pair, *state.differsSince);
        open.push_back({pair.noteDifference(timer.empty() ? "a message" : "the timer for " + timer),
                        watcherOf(pair, *state.differsSince)});
    });
    return open;
}

bool worksInEveryTick(const Machine& machine)
{
    return !machine.copies().withBodies.empty() || !machine.copies().withFrameEvents.empty();
}

} // namespace walkerscope::sim::scripted
