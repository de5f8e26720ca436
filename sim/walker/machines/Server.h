#pragma once

#include "sim/walker/combat/Combat.h"
#include "sim/walker/machines/Machine.h"

namespace walkerscope::sim {

class Server : public Machine {
public:
    Server(const WalkerScenario& scenario, const Terrain& terrain);

    /// A client has connected. It takes the seats that the scenario gives it in the server's next tick.
    void admit(const ClientSetup& setup, Link& link);
    /// What that client should be sent now.
    Snapshot snapshotFor(const std::string& client) const;
    /// The machine that has the seat; the server where it is empty.
    const std::string& holderOf(EntityId walker, int seat) const { return m_walkers[walker - 1].holderOf(seat); }

private:
    void takeDeliveries() override;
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
