#pragma once

#include "inspector/walker/figure/WalkerFigure.h"

namespace walkerscope::ui {

// Each effect is a function of the time alone, so it looks the same however the playhead got there.

/// Adds the nozzle flames. `thrust` points in the direction of the flames.
void addFlames(Scene& scene, const WalkerFigure& figure, Vec3 thrust, float length, Tick tick);
/// Adds sparks, smoke and fire, if the walker's state shows them.
void addWreckEffects(Scene& scene, const WalkerFigure& figure, const Entity& walker, float time);
/// Adds the glow where a hit meets the bubble.
void addFlash(Scene& scene, const Bubble& bubble);
void addShadow(Scene& scene, const Stance& stance);

} // namespace walkerscope::ui
