#pragma once

#include "inspector/walker/figure/WalkerFigure.h"

namespace walkerscope::ui {

// Each effect is a function of the time alone, so it looks the same however the playhead got there.

/// `thrust` points the way that the flames go.
void addFlames(Scene& scene, const WalkerFigure& figure, Vec3 thrust, float length, Tick tick);
/// Sparks, smoke and fire, where the state shows them.
void addWreckEffects(Scene& scene, const WalkerFigure& figure, const Entity& walker, float time);
inline constexpr float explosionTime = 1.6F;
void addExplosion(Scene& scene, Vec3 centre, float age);
void addShadow(Scene& scene, const Stance& stance);

} // namespace walkerscope::ui
