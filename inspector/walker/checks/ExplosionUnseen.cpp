#include "inspector/walker/checks/WalkerChecks.h"

namespace walkerscope::analysis::checks {
namespace {

class ExplosionUnseen : public Check {
public:
    using Check::Check;

    Answer judge(MachineId machine, const Event& event) override
    {
        if (event.kind == commonEvents.messageReceived)
            return event.values.text(commonEvents.messageReceived["message"]) == "explosion"
                       ? judgeReceipt(machine, event)
                       : Answer::Done;
        // A game that logs no messages can only be judged by what its clients showed.
        const bool logsMessages = evidence().reportsEverything() || evidence().hasEvents(commonEvents.messageSent);
        const TickRange soon{event.tick,
                             event.tick + (logsMessages ? evidence().allowedSkew() : evidence().allowedLag())};
        if (!logsMessages && !evidence().hasEvents(walkerEvents.wreckExplosionShown))
            return Answer::Later;
        if (recording().ticks().last < soon.last)
            return Answer::Later;
        for (const Player& player : playersAt(machine, event)) {
            if (!player.gameMaster && !(player.distance <= m_range))
                continue;
            const auto served = logsMessages ? wasSent(machine, event, player, soon) : wasShown(event, player, soon);
            countJudged(served ? 1 : 0);
            if (served == false) {
                const std::string reason = player.gameMaster
                                               ? "it is a game master"
                                               : fmt::format("it was {} m away, within {} m",
                                                             formatNumber(player.distance, 0), formatNumber(m_range));
                report(player.machine, event.entity, event.tick, "{machine} {0} the explosion of {entity}, though {1}.",
                       logsMessages ? "was not sent" : "did not show", reason)
                    .event = player.event;
            }
        }
        return Answer::Done;
    }

private:
    struct Player {
        MachineId machine;
        double distance;
        bool gameMaster;
        EventId event;
    };

    /// Returns the players at the time of the blast: from the server's records if it has them, and else from the
    /// clients'.
    std::vector<Player> playersAt(MachineId server, const Event& blast) const
    {
        std::vector<Player> players;
        const auto centre = blast.values.vector(walkerEvents.wreckDetonated["position"]);
        for (const MachineId client : recording().machineOrder()) {
            if (evidence().isServer(client))
                continue;
            if (evidence().reportsEverything() || evidence().hasEvents(walkerEvents.wreckAudience)) {
                const auto listed =
                    evidence().lastEvent(server, blast.entity, walkerEvents.wreckAudience,
                                         {blast.tick, blast.tick + evidence().allowedSkew()}, [&](const Event& event) {
                                             return event.values.text(walkerEvents.wreckAudience["client"]) ==
                                                    evidence().machineName(client);
                                         });
                if (listed)
                    players.push_back({client,
                                       listed->values.number(walkerEvents.wreckAudience["distance"]).value_or(NAN),
                                       listed->values.flag(walkerEvents.wreckAudience["gameMaster"]), listed->id});
            } else if (const auto frame = recording().frameAt(client, blast.tick);
                       frame && frame->state.get(fields::link::connected).value_or(true) &&
                       recording().machines()[client].ticks().last >= blast.tick) {
                const auto position = frame->state.get(fields::player::position);
                players.push_back({client, position && centre ? (*position - *centre).length() : NAN,
                                   frame->state.orZero(fields::player::gameMaster), blast.id});
            }
        }
        return players;
    }

    /// Returns whether the server sent the explosion to the player, or nothing if the recording cannot tell.
    std::optional<bool> wasSent(MachineId server, const Event& blast, const Player& player, TickRange soon) const
    {
        const auto sent =
            evidence().lastEvent(server, blast.entity, commonEvents.messageSent, soon, [&](const Event& event) {
                return event.values.text(commonEvents.messageReceived["message"]) == "explosion" &&
                       event.values.text(commonEvents.messageSent["to"]) == evidence().machineName(player.machine);
            });
        return sent || covers(recording(), server, soon) ? std::optional(sent.has_value()) : std::nullopt;
    }

    /// Returns whether the player's machine showed the explosion, or nothing if the recording cannot tell.
    std::optional<bool> wasShown(const Event& blast, const Player& player, TickRange soon) const
    {
        soon.first -= evidence().allowedSkew();
        const auto shown = evidence().lastEvent(player.machine, blast.entity, walkerEvents.wreckExplosionShown, soon);
        const bool seen = covers(recording(), player.machine, soon) && evidence().clockIsRight(player.machine, soon);
        return shown || seen ? std::optional(shown.has_value()) : std::nullopt;
    }

    Answer judgeReceipt(MachineId machine, const Event& receipt)
    {
        const TickRange soon{receipt.tick, receipt.tick + evidence().ticksOf(0.25)};
        if (evidence().lastEvent(machine, receipt.entity, walkerEvents.wreckExplosionShown, soon)) {
            countJudged();
            return Answer::Done;
        }
        if (recording().machines()[machine].ticks().last < soon.last)
            return Answer::Later;
        if (evidence().watched(machine, noEntity, soon))
            report(machine, receipt, "{machine} received the explosion of {entity}, but did not show it.");
        return Answer::Done;
    }

    float m_range = header().tuningNumber("wreck.effect_range").value_or(2000);
};

} // namespace

CheckInfo explosionUnseen()
{
    const Explanation explanation{
        .title = "{machine} does not see the explosion",
        .meaning = "An effect that the server spawns exists on the server only. This player was in range, or is a game "
                   "master, and got no message or showed nothing for it.",
        .fix =
            "Send a message to every player in range and to every game master, and spawn the effect where it arrives."};
    return {"explosion-unseen",
            Severity::Error,
            "A player in range, or a game master, does not see an explosion",
            explanation,
            {walkerEvents.wreckDetonated, commonEvents.messageReceived},
            {{Need::OnServer, {walkerEvents.wreckDetonated.name}},
             {Need::Anywhere, {"player.position", walkerEvents.wreckAudience.name}},
             {Need::Anywhere, {commonEvents.messageSent.name, walkerEvents.wreckExplosionShown.name}}},
            {"wreck.state"},
            makeCheck<ExplosionUnseen>};
}

} // namespace walkerscope::analysis::checks
