#pragma once

#include "app/replay/Pack.h"
#include "inspector/model/scene/Scene.h"

namespace walkerscope::replay {

/// The camera of a replay. A scene is built for one camera, which leaves out what it cannot see and gives lines their
/// width in pixels. The page's camera is free, so the session's is moved far back and given as many more pixels: it
/// then sees for kilometres around, and lines have everywhere the width that they had at the subject.
class Orbit {
public:
    /// Takes the session's camera as the page's first one, and replaces it in the session.
    explicit Orbit(ui::Session& session);

    /// Returns the machine's scene at the playhead, with all that the page's camera may turn to.
    ui::Scene describe(MachineId machine) const;
    float distance() const { return m_camera.distance; }
    /// Returns the player's description of the first camera, its lens and its limits.
    Json description() const;

private:
    const ui::Session& m_session;
    ui::Camera m_camera;
};

} // namespace walkerscope::replay
