#include "inspector/walker/figure/Effects.h"

#include "protocol/walker/Anatomy.h"

namespace walkerscope::ui {
namespace {

/// Returns a repeatable pseudo-random number from 0 to 1.
float noise(std::int64_t a, std::int64_t b)
{
    auto bits = static_cast<std::uint64_t>(a) * 0x9E3779B97F4A7C15 + static_cast<std::uint64_t>(b) * 0xC2B2AE3D27D4EB4F;
    bits = (bits ^ bits >> 31) * 0xD6E8FEB86659FD93;
    return static_cast<float>(bits >> 40) / (1 << 24);
}

Vec3 scatter(std::int64_t a, std::int64_t b)
{
    return Vec3{noise(a, 3 * b), noise(a, 3 * b + 1), noise(a, 3 * b + 2)} * 2 - Vec3{1, 1, 1};
}

void addPuff(Scene& scene, Vec3 centre, float size, const QColor& colour, float alpha)
{
    scene.add({Primitive::Sphere,
               {centre},
               Vec3{1, 1, 1} * size,
               withAlpha(colour, std::clamp(alpha, 0.0F, 1.0F)),
               Shape::Puff});
}

/// Calls `draw` for each of `count` particles that spawn in turn, with its age from 0 to 1 and its own random offset.
template <typename Draw>
void forEachParticle(int count, float life, float time, std::int64_t seed, Draw draw)
{
    for (int i = 0; i < count; ++i) {
        const float lives = time / life - static_cast<float>(i) / count;
        if (lives >= 0)
            draw(lives - std::floor(lives), scatter(seed * 64 + i, static_cast<std::int64_t>(lives)));
    }
}

} // namespace

void addFlames(Scene& scene, const WalkerFigure& figure, Vec3 thrust, float length, Tick tick)
{
    const QColor flame = walkerColours(*scene.theme).flame;
    const Quat aim = Quat::between(axisZ, thrust);
    for (const float side : {-1.0F, 1.0F}) {
        const Vec3 nozzle = figure.nozzle(side);
        const float reach = length * (0.85F + 0.3F * noise(tick, side > 0 ? 1 : 0));
        // `middle` and `extent` are fractions of the reach.
        const auto addLayer = [&](Primitive primitive, float middle, float extent, float width, const QColor& colour,
                                  Shape::Finish finish) {
            scene.add(
                {primitive, {nozzle + thrust * (reach * middle), aim}, {width, width, reach * extent}, colour, finish});
        };
        addLayer(Primitive::Cone, 0.3F, 0.6F, 0.7F, mixed(flame, Qt::white, 0.6F), Shape::Lamp);
        addLayer(Primitive::Cone, 0.5F, 1, 1.35F, withAlpha(flame, 1), Shape::Veil);
        addLayer(Primitive::Sphere, 0.35F, 1.2F, 2.4F, withAlpha(flame, 0.6F), Shape::Puff);
    }
}

void addWreckEffects(Scene& scene, const WalkerFigure& figure, const Entity& walker, float time)
{
    const State& state = walker.state;
    const Vec3 chest = figure.upperBody() * (torsoCentre + axisY);
    const QColor flame = walkerColours(*scene.theme).flame;
    if (state.orZero(fields::show::smoke)) {
        forEachParticle(10, 2.6F, time, walker.id, [&](float age, Vec3 drift) {
            addPuff(scene, chest + Vec3{2.5F * age, 10 * age, 0} + drift * (0.6F + age), 2.2F + 4.5F * age,
                    QColor(0x6B6B70), 0.7F * (1 - age));
        });
    }
    if (state.orZero(fields::show::fire)) {
        forEachParticle(9, 0.7F, time, walker.id + 1000, [&](float age, Vec3 drift) {
            addPuff(scene, chest + axisY * (3.2F * age) + drift * Vec3{1.2F, 0.3F, 1}, 2.6F - 1.4F * age,
                    mixed(flame, Qt::yellow, 0.4F * (1 - age)), 1 - age * age);
        });
    }
    if (state.orZero(fields::show::sparks)) {
        const Vec3 hip = figure.upperBody() * Vec3{1.5F * state.orZero(fields::wreck::side), hipHeight, 0.6F};
        forEachParticle(16, 0.55F, time, walker.id + 2000, [&](float age, Vec3 drift) {
            const auto at = [&](float t) { return hip + (drift * 4.5F + axisY * (2 - 4 * t)) * t; };
            scene.addLine(at(age), at(age + 0.12F), 1.5F, mixed(flame, Qt::yellow, 1 - age));
        });
    }
}

void addExplosion(Scene& scene, Vec3 centre, float age)
{
    const float share = age / explosionTime;
    const float swell = 1 - (1 - share) * (1 - share) * (1 - share);
    const QColor hot = mixed(walkerColours(*scene.theme).flame, Qt::white, std::max(0.0F, 0.7F - 3 * share));
    addPuff(scene, centre, 8 + 20 * swell, hot, 1 - share);
    for (int i = 0; i < 12; ++i) {
        addPuff(scene, centre + scatter(i, 7) * (2 + 8 * swell) + axisY * (4 * share), 4 + 7 * swell,
                mixed(hot, QColor(0x55555A), std::min(1.0F, 1.6F * share)), 0.9F * (1 - share));
    }
}

void addShadow(Scene& scene, const Stance& stance)
{
    if (!scene.terrain->knownHeightAt(stance.root.position.x, stance.root.position.z))
        return;
    const Vec3 ground = scene.groundUnder(stance.root.position);
    const Vec3 normal = (scene.groundUnder(ground + axisZ * 3) - scene.groundUnder(ground - axisZ * 3))
                            .cross(scene.groundUnder(ground + axisX * 3) - scene.groundUnder(ground - axisX * 3))
                            .normalised(axisY);
    const float height = std::clamp(stance.root.position.y - ground.y, 0.0F, 40.0F);
    const float width = 7.5F + height * 0.06F;
    scene.add({Primitive::Cylinder,
               {ground + normal * 0.12F, Quat::between(axisZ, normal)},
               {width, width, 0.02F},
               QColor::fromRgbF(0, 0, 0, 0.5F - height * 0.005F),
               Shape::Shadow});
}

} // namespace walkerscope::ui
