#pragma once

#include "sim/walker/combat/Combat.h"
#include "sim/walker/machines/Machine.h"

namespace walkerscope::sim {

/// The authoritative machine. It decides requests, runs combat, and sends snapshots to the clients.
class Server : public Machine {
public:
    Server(const WalkerScenario& scenario, const Terrain& terrain);

    /// Adds a client that has connected. It takes its scenario seats in the server's next tick.
    void admit(const ClientSetup& setup, Link& link);
    /// Returns the snapshot to send to this client now.
    Snapshot snapshotFor(const std::string& client) const;
    /// Returns the machine that occupies the seat, or the server if it is empty.
    const std::string& holderOf(EntityId walker, int seat) const { return m_walkers[walker - 1].holderOf(seat); }

private:
    void receivePackets() override;
    void performSpecial(const Action& action, const EventId& input) override;
    void request(Request request) override;
    void runRules() override;
    void send() override;
    void recordExtras(Frame& frame) const override;

    void welcome(const Player& player);
    void receive(Player& player, Request request);
    void decide(const Request& request, const std::string& machine);

    Authorities m_walkers;
    std::vector<Player> m_players;
    std::size_t m_welcomed = 0;
    Combat m_combat;
};

} // namespace walkerscope::sim
