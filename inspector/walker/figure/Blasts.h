#pragma once

#include "inspector/model/scene/Scene.h"

namespace walkerscope::ui {

// Fireballs, as functions of their age in seconds.

inline constexpr float explosionTime = 4;
/// Adds a warhead's flash, fireball, shock wave, debris and column of smoke.
void addExplosion(Scene& scene, Vec3 centre, float age);

inline constexpr float burstTime = 0.8F;
/// Adds the burst of a rocket.
void addBurst(Scene& scene, Vec3 centre, float age);

} // namespace walkerscope::ui
