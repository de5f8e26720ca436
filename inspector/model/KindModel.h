#pragma once

#include "protocol/model/KindTable.h"
#include "recordings/store/Recording.h"

#include <QString>

#include <functional>
#include <memory>

namespace walkerscope::ui {

class FigurePainter;
class Session;
struct Scene;

/// The room that a figure takes, in its own frame.
struct FigureSize {
    Vec3 centre{0, 1, 0}; ///< Of the ellipsoid that a click must meet, like the next.
    Vec3 radii{1, 1, 1};
    float labelHeight = 2.5F;
    float ringRadius = 1.5F; ///< Of the ring around a selected one.
};

/// How a kind of entity is drawn and summed up. It is one part of the kind's registration.
struct KindModel {
    /// For one picture. Without it, an entity is only a label.
    std::function<std::unique_ptr<FigurePainter>(const Session&, MachineId, Scene&)> makePainter;
    FigureSize size;
    /// What it is doing, in a word or three.
    std::function<QString(const State&)> statusOf = [](const State&) { return QString(); };
    /// Whether it is known to stand, which tells where a game's ground is.
    std::function<bool(const State&)> isOnGround = [](const State&) { return false; };
    /// The instrument that shows what a check or a kind of event is about; empty for none.
    std::function<std::string(std::string_view topic)> instrumentFor = [](std::string_view) { return std::string(); };
};

using KindModels = KindTable<KindModel>;

} // namespace walkerscope::ui
