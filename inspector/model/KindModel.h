#pragma once

#include "inspector/model/view/Camera.h"
#include "protocol/model/KindTable.h"
#include "recordings/store/Recording.h"

#include <QString>

#include <functional>
#include <memory>

namespace walkerscope::ui {

class FigurePainter;
class Session;
struct Scene;

/// The size of an entity's figure, in its local space.
struct FigureSize {
    Vec3 centre{0, 1, 0}; ///< The centre of the ellipsoid used for picking.
    /// The radii of the ellipsoid used for picking.
    Vec3 radii{1, 1, 1};
    float labelHeight = 2.5F;
    float ringRadius = 1.5F; ///< The radius of the ring around a selected entity.
};

/// How a kind of entity is drawn and summarised. It is one part of the kind's registration.
struct KindModel {
    /// Creates the painter for one scene. Without it, an entity is only a label.
    std::function<std::unique_ptr<FigurePainter>(const Session&, MachineId, Scene&)> makePainter;
    FigureSize size;
    /// Returns what the entity is doing, in one to three words.
    std::function<QString(const State&)> statusOf = [](const State&) { return QString(); };
    /// Whether the entity is known to be on the ground. Used to find the height of a game's ground.
    std::function<bool(const State&)> isOnGround = [](const State&) { return false; };
    /// Returns the name of the instrument that is relevant to a check or an event kind; empty for none.
    std::function<std::string(std::string_view topic)> instrumentFor = [](std::string_view) { return std::string(); };
    /// Returns the camera that shows the session's focused finding, which is about an entity of this kind; nullopt to
    /// keep the user's.
    std::function<std::optional<Camera>(const Session&)> cameraForFinding{};
    /// The groups of fields that the State panel lists last if they are zero for the whole run.
    std::vector<std::string> bookkeepingIfZero{};
};

using KindModels = KindTable<KindModel>;

} // namespace walkerscope::ui
