#pragma once

#include "sim/walker/machines/Machine.h"

namespace walkerscope::sim {

/// A player's machine. All that it knows of the others has come over its link.
class Client : public Machine {
public:
    Client(const WalkerScenario& scenario, const Terrain& terrain, const ClientSetup& setup, Link& link);

    /// For a client that is there from tick 0.
    void startInStep(const Snapshot& snapshot);
    bool connected() const { return m_connected; }

private:
    void takeDeliveries() override;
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
    Vec3 m_standsAt;
    bool m_gameMaster;
    bool m_connected = true;
    std::optional<Tick> m_snapshotTick;
};

} // namespace walkerscope::sim
