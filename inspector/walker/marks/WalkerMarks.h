#pragma once

#include "inspector/model/Session.h"
#include "inspector/walker/figure/WalkerFigure.h"

namespace walkerscope::ui {

/// Adds the marks of the focused finding, if it is about a walker, and returns the parts of its figure to paint.
MarkedParts addWalkerMarks(Scene& scene, const Session& session, MachineId machine);
/// Returns the camera from which the marks of the focused finding are best seen.
std::optional<Camera> cameraForWalkerFinding(const Session& session);

} // namespace walkerscope::ui
