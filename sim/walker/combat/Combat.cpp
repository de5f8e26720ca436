#include "sim/walker/combat/Combat.h"

#include "sim/walker/shield/BeamTest.h"
#include "sim/walker/wreck/WreckRules.h"

namespace walkerscope::sim {
namespace {

Vec3 aimPoint(Zone zone)
{
    constexpr Vec3 rightKnee{1.4F, 2.4F, 0};
    if (zone == Zone::Hull)
        return torsoCentre;
    return zone == Zone::RightLeg ? rightKnee : rightKnee * Vec3{-1, 1, 1};
}

Zone zoneOf(const Authority& walker, Vec3 point)
{
    return zoneAt(walker.copy().root().toLocal(point));
}

/// Returns the firing direction. Leads a moving target, and compensates for projectile drop.
Vec3 aim(Vec3 muzzle, Vec3 target, Vec3 targetVelocity, float speed, float gravity)
{
    Vec3 point = target;
    constexpr float longestFlight = 60; // Seconds. It bounds the lead for a target that outruns the projectile.
    for (int refinement = 0; refinement < 3; ++refinement) {
        const float time = std::min((point - muzzle).length() / speed, longestFlight);
        point = target + targetVelocity * time + axisY * (gravity * time * time / 2);
    }
    return (point - muzzle).normalised();
}

} // namespace

Combat::Combat(const Context& context, World& world, ShotsInFlight& shots, Authorities& walkers,
               const std::vector<Player>& players)
    : m_context(context), m_world(world), m_shots(shots), m_walkers(walkers), m_players(players)
{
}

void Combat::fire(const Request& request, const std::string& machine)
{
    const Authority& shooter = m_walkers[request.walker - 1];
    const auto& scanned = shooter.copy().mounts().weapon(request.hardpoint);
    Tick& reloadedAt = m_reloadedAt[{request.walker, request.hardpoint}];
    Values eventValues = Values().add("hardpoint", request.hardpoint);
    const char* refusal = nullptr;
    if (!shooter.holds(gunnerSeat, machine))
        refusal = "seat";
    else if (shooter.copy().values().parkLock())
        refusal = "parked";
    else if (!scanned)
        refusal = "no-weapon";
    else if (m_context.now() < reloadedAt)
        refusal = "reloading";
    if (refusal) {
        shooter.context().note(walkerEvents.fireRefused, request.cause, eventValues.add("reason", refusal));
        return;
    }

    const Weapon& weapon = scanned->module->weapon;
    const Authority& target = m_walkers[request.target - 1];
    const Vec3 muzzle = shooter.copy().root() * scanned->muzzle;
    const Vec3 point = target.copy().root() * aimPoint(request.zone);
    reloadedAt = m_context.now() + ticksOf(weapon.reloadTime);
    eventValues.add("module", scanned->module->id).add("target", target.setup().name).add("muzzle", muzzle);
    const EventId fired = shooter.context().note(walkerEvents.weaponFired, request.cause, std::move(eventValues));
    if (scanned->module->kind == ModuleKind::Laser) {
        fireBeam({muzzle, (point - muzzle).normalised(), weapon.range, weapon.damage, &shooter, machine, fired});
        return;
    }
    const bool rocket = scanned->module->kind == ModuleKind::Rocket;
    const Vec3 direction = aim(muzzle, point, target.copy().mover().motion().velocity, weapon.speed,
                               rocket ? 0 : m_context.tuning().world.gravity);
    const Shot shot{{++m_projectileCount, request.walker, rocket, muzzle, direction * weapon.speed}, weapon.range};
    m_shots.add(shot);
    m_charges[shot.projectile.id] = {weapon.damage, machine, fired};
    announce({shot, request.walker, fired}, muzzle, point);
}

void Combat::flyProjectiles()
{
    for (const auto& [projectile, struck] : m_shots.step(m_world, m_context.tuning().world.gravity, m_context.now())) {
        const Charge& charge = m_charges.at(projectile.id);
        if (struck == noEntity) {
            m_context.about(projectile.shooter)
                .note(walkerEvents.projectileLanded, charge.fired, Values().add("position", projectile.position));
            continue;
        }
        // The shield flashes on the side that the projectile came from.
        const Vec3 source = projectile.position - projectile.velocity.normalised() * 20;
        Authority& walker = m_walkers[struck - 1];
        strike(walker, projectile.position,
               {charge.damage, projectile.rocket ? DamageKind::Explosive : DamageKind::Kinetic,
                zoneOf(walker, projectile.position), source, true, charge.attacker, charge.fired});
    }
    std::erase_if(m_charges, [this](const auto& entry) { return !m_shots.inFlight(entry.first); });
}

void Combat::strike(Authority& walker, Vec3 point, Hit hit)
{
    const float armour = armourOf(hit.zone, m_context.tuning());
    hit.cause = walker.context().note(walkerEvents.armourHit, hit.cause,
                                      Values()
                                          .add("zone", zoneNames[static_cast<std::size_t>(hit.zone)])
                                          .add("damage", hit.damage)
                                          .add("armour", armour)
                                          .add("position", point));
    hit.damage = std::max(0.0F, hit.damage - armour);
    walker.take(hit);
}

std::optional<Combat::BubbleHit> Combat::nearestBubble(const Ray& ray)
{
    std::optional<BubbleHit> nearest;
    for (Authority& walker : m_walkers) {
        if (!walker.shieldIsUp() || (ray.shooter && ray.shooter->setup().team == walker.setup().team))
            continue;
        const BeamTest test = testBeam(ray.origin, ray.direction, ray.range, walker.copy().root(), m_context.tuning());
        Values eventValues = Values().add("outcome", BeamTest::outcomeNames[test.outcome]);
        if (test.distance)
            eventValues.add("distance", *test.distance);
        eventValues.add("origin", ray.origin).add("direction", ray.direction).add("range", ray.range);
        const EventId event = walker.context().note(walkerEvents.beamTested, ray.cause,
                                                    eventValues.add("a", test.a).add("b", test.b).add("c", test.c));
        if (test.outcome == BeamTest::Hit && (!nearest || *test.distance < nearest->distance))
            nearest = {&walker, *test.distance, event};
    }
    return nearest;
}

Zone Combat::zoneBehind(const Authority& walker, Vec3 point, Vec3 direction) const
{
    const float pastTheBody = (walker.copy().root().position - point).length() + capsuleHeight;
    const Vec3 end = point + direction.normalised() * pastTheBody;
    const auto body = m_world.castAtBody(point, end, walker.context().walker());
    return body ? zoneOf(walker, lerp(point, end, body->fraction)) : Zone::Hull;
}

void Combat::fireBeam(Ray ray)
{
    const EntityId shooter = ray.shooter ? ray.shooter->context().walker() : noEntity;
    if (!m_context.has(Flaw::BeamDirection)) {
        // Scale first, because the square of a tiny component underflows in a float.
        const Vec3 given = ray.direction;
        const float largest = std::max({std::abs(given.x), std::abs(given.y), std::abs(given.z)});
        if (largest == 0) {
            m_context.about(shooter).note(walkerEvents.beamRefused, ray.cause, Values().add("reason", "direction"));
            return;
        }
        ray.direction = (given / largest).normalised();
    }

    const Vec3 farEnd = ray.origin + ray.direction * ray.range;
    const auto bubble = nearestBubble(ray);
    const auto solid = m_world.cast(ray.origin, farEnd, shooter);
    Beam beam{.shooter = shooter, .origin = ray.origin, .distance = ray.range, .firedTick = m_context.now()};
    if (solid && (!bubble || solid->fraction * ray.range < bubble->distance)) {
        beam.stop = solid->entity == noEntity ? BeamStop::Terrain : BeamStop::Body;
        beam.target = solid->entity;
        beam.distance = solid->fraction * ray.range;
    } else if (bubble) {
        beam.stop = BeamStop::Bubble;
        beam.target = bubble->walker->context().walker();
        beam.distance = bubble->distance;
    }
    beam.end = ray.origin + ray.direction * beam.distance;

    const EntityId subject = beam.target != noEntity ? beam.target : shooter;
    const EventId& cause = beam.stop == BeamStop::Bubble ? bubble->test : ray.cause;
    const EventId stopped =
        m_context.about(subject).note(walkerEvents.beamStopped, cause,
                                      Values()
                                          .add("by", beamStopNames[static_cast<std::size_t>(beam.stop)])
                                          .add("distance", beam.distance)
                                          .add("origin", ray.origin)
                                          .add("direction", ray.direction)
                                          .add("range", ray.range)
                                          .add("team", ray.shooter ? ray.shooter->setup().team : ""));
    if (beam.target != noEntity) {
        Authority& target = m_walkers[beam.target - 1];
        const bool onBubble = beam.stop == BeamStop::Bubble;
        const Zone zone = onBubble ? zoneBehind(target, beam.end, ray.direction) : zoneOf(target, beam.end);
        // On a bubble, the source is the hit point. It always counts as outside, however that point is rounded.
        const Hit hit{ray.damage, DamageKind::Energy, zone,   onBubble ? beam.end : ray.origin,
                      onBubble,   ray.attacker,       stopped};
        if (ray.shooter)
            strike(target, beam.end, hit);
        else
            target.take(hit);
    }
    m_shots.add(beam, m_context.now() + ticksOf(m_context.tuning().weapon.beamTime));
    announce({beam, shooter, stopped}, beam.origin, beam.end);
}

void Combat::explode(Authority& walker, bool serverHasDisplay)
{
    const Tuning& tuning = m_context.tuning();
    const Vec3 centre = walker.copy().root() * torsoCentre;
    // Measure distances before the crew is removed from the seats.
    std::vector<float> distances;
    distances.reserve(m_players.size());
    for (const Player& player : m_players)
        distances.push_back((player.position(m_walkers) - centre).length());

    const EventId detonated = walker.detonate();
    if (serverHasDisplay)
        showExplosion(centre, detonated, walker.context());
    for (std::size_t i = 0; i < m_players.size(); ++i) {
        const Player& player = m_players[i];
        if (!player.connected)
            continue;
        const EventId measured = walker.context().note(
            walkerEvents.wreckAudience, detonated,
            Values().add("client", player.name).add("distance", distances[i]).add("gameMaster", player.gameMaster));
        const bool entitled = player.gameMaster || distances[i] <= tuning.wreck.effectRange;
        if (entitled && !m_context.has(Flaw::ServerOnlyExplosion))
            player.send({Explosion{centre}, walker.context().walker(), measured}, m_context);
    }
    for (Authority& other : m_walkers) {
        const float damage = blastDamage((other.copy().root() * torsoCentre - centre).length(), tuning);
        if (&other != &walker && damage > 0)
            other.take({damage, DamageKind::Explosive, Zone::Hull, centre, false, walker.lastAttacker(), detonated});
    }
}

void Combat::announce(const Message& message, Vec3 from, Vec3 to)
{
    for (const Player& player : m_players) {
        const Vec3 position = player.position(m_walkers);
        const float range = m_context.tuning().network.streamRange;
        if (player.connected && ((position - from).length() <= range || (position - to).length() <= range))
            player.send(message, m_context);
    }
}

} // namespace walkerscope::sim
