#include "inspector/walker/figure/Effects.h"

#include "inspector/walker/figure/Particles.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::ui {
namespace {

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
    if (state.orZero(fields::show::smoke)) {
        forEachParticle(10, 2.6F, time, walker.id, [&](float age, Vec3 drift) {
            addPuff(scene, chest + Vec3{2.5F * age, 10 * age, 0} + drift * (0.6F + age), 2.2F + 4.5F * age,
                    QColor(0x6B6B70), 0.7F * (1 - age));
        });
    }
    if (state.orZero(fields::show::fire)) {
        forEachParticle(14, 0.7F, time, walker.id + 1000, [&](float age, Vec3 drift) {
            const Vec3 at = chest + axisY * (0.4F + 3.4F * age) + drift * Vec3{1.5F, 0.3F, 1.3F} * (1 - 0.5F * age);
            const Vec3 size = Vec3{1.5F, 1.5F, 3} * std::min(0.4F + 4 * age, 1.1F * (1 - age));
            scene.add(
                {Primitive::Cone, {at, Quat::about(axisX, -90)}, size, fireColour(0.85F - 0.6F * age), Shape::Lamp});
        });
        addPuff(scene, chest + axisY, 6, fireColour(0.65F), 0.45F);
    }
    if (state.orZero(fields::show::sparks)) {
        const Vec3 hip = figure.upperBody() * Vec3{1.5F * state.orZero(fields::wreck::side), hipHeight, 0.6F};
        forEachParticle(16, 0.55F, time, walker.id + 2000, [&](float age, Vec3 drift) {
            const auto at = [&](float t) { return hip + (drift * 4.5F + axisY * (2 - 4 * t)) * t; };
            scene.addLine(at(age), at(age + 0.12F), 2, fireColour(0.9F - 0.5F * age));
        });
    }
}

void addFlash(Scene& scene, const Bubble& bubble)
{
    const Vec3 toward = bubble.flashDirection.normalised();
    const Vec3 spot = bubble.place * (toward / (toward / bubble.radii).length());
    if (bubble.flash > 0)
        addPuff(scene, spot, 0.7F * bubble.radii.y, mixed(bubble.colour, Qt::white, 0.7F), bubble.flash);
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
