#include "inspector/walker/figure/Blasts.h"

#include "inspector/walker/figure/Particles.h"

namespace walkerscope::ui {
namespace {

/// Rises from 0 to 1, quickly at first. It is at two thirds after about `time`.
float swell(float age, float time)
{
    return 1 - std::exp(-age / time);
}

/// Adds a ball of fire, or of soot once it has cooled. It is opaque, since translucent orange over the ground is brown.
void addBillow(Scene& scene, Vec3 centre, float size, float heat, int number)
{
    constexpr float leastGlowing = 0.1F;
    const Transform place{centre, Quat::between(axisZ, scatter(number, 3).normalised())};
    if (heat < leastGlowing) {
        const QColor soot = mixed(fireColour(0), Qt::gray, 0.35F * noise(number, 4));
        scene.add({Primitive::Sphere, place, Vec3{1, 1, 1} * size, soot, Shape::Solid});
        return;
    }
    scene.add({Primitive::Sphere, place, Vec3{1, 1, 1} * size, fireColour(heat), Shape::Lamp});
    addPuff(scene, centre, 1.06F * size, fireColour(heat + 0.3F), 1);
}

/// Adds glowing fragments that fly out at up to `speed` and fall.
void addDebris(Scene& scene, Vec3 centre, float age, float life, float speed, int count)
{
    constexpr float gravity = 9.81F;
    for (int i = 0; i < count; ++i) {
        const float heat = 1 - age / (life * (0.5F + 0.5F * noise(i, 11)));
        const Vec3 velocity = (scatter(i, 12) + axisY * 0.6F).normalised() * (speed * (0.5F + 0.5F * noise(i, 13)));
        const auto at = [&](float time) { return centre + velocity * time - axisY * (gravity * time * time / 2); };
        if (heat > 0)
            scene.addLine(at(age + 0.06F * life), at(age + 0.12F * life), 2.2F, fireColour(0.35F + 0.6F * heat));
    }
}

void addShockWave(Scene& scene, Vec3 centre, float age)
{
    constexpr int puffs = 40;
    constexpr float life = 1.3F;
    const float radius = 8 + 34 * swell(age, 0.45F);
    for (int i = 0; age < life && i < puffs; ++i) {
        const Vec3 out = Quat::about(axisY, 360.0F * i / puffs) * axisZ;
        addPuff(scene, scene.groundUnder(centre + out * radius) + axisY * 0.6F,
                0.22F * radius * (0.8F + 0.4F * noise(i, 5)), mixed(fireColour(0.9F), QColor(0xD8D8DC), age / life),
                0.8F * (1 - age / life));
    }
}

} // namespace

void addExplosion(Scene& scene, Vec3 centre, float age)
{
    constexpr int billows = 130;
    constexpr int stemBillows = 9;
    constexpr float flashTime = 0.3F;
    const float radius = 6 + 8 * swell(age, 0.18F);
    const Vec3 middle = centre + axisY * (2 * swell(age, 0.2F) + 1.9F * age * age);
    // In its last second the smoke shrinks away.
    const float left = std::min(explosionTime - age, 1.0F);
    for (int i = 0; i < billows; ++i) {
        const Vec3 out = scatter(i, 7).normalised() * Vec3{1, 0.8F, 1};
        const float heat = 0.45F + 0.45F * noise(i, 8) - 0.15F * out.y - 0.3F * age;
        addBillow(scene, middle + out * (radius * (0.6F + 0.25F * noise(i, 2) + 0.04F * age)),
                  radius * left * (0.26F + 0.26F * noise(i, 9)), heat, i);
    }
    addBillow(scene, middle, 1.35F * radius * left, 1 - 0.3F * age, billows);
    for (int i = 0; i < stemBillows; ++i) {
        const float share = static_cast<float>(i) / stemBillows;
        addBillow(scene, lerp(centre - axisY * 4, middle, share) + scatter(i, 10), (6 + 2 * noise(i, 6)) * left,
                  0.8F - 0.25F * age - 0.2F * share, i);
    }
    if (age < flashTime)
        addPuff(scene, centre, 3.6F * radius, fireColour(0.95F), 1 - age / flashTime);
    addShockWave(scene, centre, age);
    addDebris(scene, centre, age, 2.2F, 42, 48);
}

void addBurst(Scene& scene, Vec3 centre, float age)
{
    const float share = age / burstTime;
    const float radius = 1.3F + 1.5F * swell(age, 0.1F);
    for (int i = 0; i < 9; ++i)
        addBillow(scene, centre + scatter(i, 7) * (0.6F * radius) + axisY * (2 * age),
                  1.1F * radius * (1 - share * share), 0.6F + 0.35F * noise(i, 8) - 0.8F * share, i);
    addDebris(scene, centre, age, burstTime, 16, 12);
}

} // namespace walkerscope::ui
