#pragma once

#include "sim/walker/combat/ShotsInFlight.h"
#include "sim/walker/machines/Players.h"

#include <map>

namespace walkerscope::sim {

/// The server's combat logic between walkers: guns, rockets, beams and warheads.
class Combat {
public:
    struct Ray {
        Vec3 origin;
        Vec3 direction;
        float range;
        float damage;             ///< If there is no shooter, this is the damage after armour.
        const Authority* shooter; ///< Null for a beam that is hostile to all.
        std::string attacker;
        EventId cause;
    };

    Combat(const Context& context, World& world, ShotsInFlight& shots, Authorities& walkers,
           const std::vector<Player>& players);

    void fire(const Request& request, const std::string& machine);
    void fireBeam(Ray ray);
    void flyProjectiles();
    void explode(Authority& walker, bool serverHasDisplay);

private:
    struct Charge {
        float damage;
        std::string attacker;
        EventId fired;
    };

    struct BubbleHit {
        Authority* walker;
        float distance;
        EventId test;
    };

    std::optional<BubbleHit> nearestBubble(const Ray& ray);
    /// Returns the zone that the beam would hit if it continued from `point` on the walker's bubble.
    Zone zoneBehind(const Authority& walker, Vec3 point, Vec3 direction) const;
    /// Subtracts the armour of the hit's zone, then applies the hit to the walker.
    void strike(Authority& walker, Vec3 point, Hit hit);
    /// Sends a message to the players within streaming range of `from` or `to`.
    void announce(const Message& message, Vec3 from, Vec3 to);

    Context m_context;
    World& m_world;
    ShotsInFlight& m_shots;
    Authorities& m_walkers;
    const std::vector<Player>& m_players;
    std::map<std::pair<EntityId, int>, Tick> m_reloadedAt;
    std::map<std::uint32_t, Charge> m_charges; ///< By id, for the projectiles in flight.
    std::uint32_t m_projectileCount = 0;
};

} // namespace walkerscope::sim
