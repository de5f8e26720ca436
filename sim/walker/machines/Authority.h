#pragma once

#include "sim/walker/jump/JumpAuthority.h"
#include "sim/walker/machines/Copy.h"
#include "sim/walker/scenario/WalkerScenario.h"
#include "sim/walker/shield/Shield.h"

namespace walkerscope::sim {

struct Hit {
    float damage = 0; ///< After armour.
    DamageKind kind = DamageKind::Kinetic;
    Zone zone = Zone::Hull;
    std::optional<Vec3> source; ///< In world space.
    bool projectile = false;
    std::string attacker;
    EventId cause;
};

/// The server's authoritative logic for one walker. Only this class writes replicated values, and it calls the change
/// handlers itself.
class Authority {
public:
    Authority(Copy& copy, const WalkerScenario& scenario);

    /// Returns the machine whose requests count for this seat. The server acts for an empty seat.
    const std::string& holderOf(int seat) const;
    bool holds(int seat, const std::string& machine) const { return machine == holderOf(seat); }
    /// An empty name frees the seat.
    void setSeat(int seat, const std::string& machine, const EventId& cause);
    void board(int seat, const std::string& machine, const EventId& cause);
    void leave(int seat, const std::string& machine, const EventId& cause);
    void jump(JumpKind kind, const std::string& machine, const EventId& cause);
    void park(bool wish, const std::string& machine, const EventId& cause);
    void swapModule(int hardpoint, const ModuleDefinition& module, const std::string& machine, const EventId& cause);
    void setModule(int hardpoint, std::int64_t index, const EventId& cause);

    /// Applies a hit: first to the shield, then to the zone.
    void take(const Hit& hit);
    void destroy(const EventId& cause);
    bool fuseExpired() const;
    /// Sets the exploded state and kills the crew. Returns the detonation event.
    EventId detonate();

    void runTimers();
    void record(State& state) const;

    Copy& copy() const { return m_copy; }
    const Context& context() const { return m_copy.context(); }
    const WalkerSetup& setup() const { return m_scenario.walkers[context().walker() - 1]; }
    bool shieldIsUp() const { return m_shield.points() > 0; }
    const std::string& lastAttacker() const { return m_lastAttacker; }
    WalkerSnapshot snapshot() const { return {context().walker(), m_values, m_writes, m_copy.mover().sample()}; }

private:
    struct Swap {
        Tick end;
        EventId start;
    };

    /// Returns a fresh copy of m_writes to modify, because snapshots in flight share the old one.
    Writes& newWrites();
    void endSwaps();
    void collapse(const EventId& cause);
    void updatePercents();

    Copy& m_copy;
    const WalkerScenario& m_scenario;
    Replicated& m_values;
    std::shared_ptr<const Writes> m_writes = std::make_shared<Writes>();
    JumpAuthority m_jump;
    std::map<int, Swap> m_swaps; ///< By hardpoint.
    Shield m_shield;
    float m_hull;
    float m_leftLegDamage = 0;
    float m_rightLegDamage = 0;
    std::string m_lastAttacker;
};

} // namespace walkerscope::sim
