#pragma once

#include "sim/walker/machines/Machine.h"

namespace walkerscope::sim {

/// A player's machine. It knows about other machines only through its link.
class Client : public Machine {
public:
    Client(const WalkerScenario& scenario, const Terrain& terrain, const ClientSetup& setup, Link& link);

    /// Sets the starting state of a client that is connected from tick 0.
    void setInitialState(const Snapshot& snapshot);
    bool connected() const { return m_connected; }

private:
    void receivePackets() override;
    void performSpecial(const Action& action, const EventId& input) override;
    void request(Request request) override;
    void runRules() override;
    void send() override;
    void recordExtras(Frame& frame) const override;

    void apply(const Snapshot& snapshot);
    void receive(const Message& message);
    Copy& streamIn(const WalkerSnapshot& walker, Tick serverTick);
    void streamOut(EntityId walker, const char* reason, const EventId& cause);

    Link& m_link;
    Vec3 m_positionOnFoot;
    bool m_gameMaster;
    bool m_connected = true;
    std::optional<Tick> m_snapshotTick;
};

} // namespace walkerscope::sim
