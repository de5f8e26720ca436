#pragma once

#include "inspector/model/KindModel.h"
#include "inspector/model/scene/FigurePainter.h"

namespace walkerscope::ui {

// The figures of the kinds that a game declares, and of those that nobody has described.

/// How one kind is drawn in one recording.
struct KindLook {
    const KindModel* model = nullptr; ///< The registered kind whose figure it has; null for a plain one.
    KindDeclaration declared;         ///< With the shape's usual size where it gives none.
    FigureSize size;
    bool seeThrough = false; ///< It is a place rather than a thing.
    bool stands = false;     ///< Its position tells where the ground is.
};

KindLook lookOf(const Header& header, std::string_view kind);

/// A ghost is see-through.
void addPlainFigure(Scene& scene, const KindLook& look, const Entity& entity, const QColor& colour, bool isGhost);
/// Whether one would hide in the other.
bool plainFiguresCoincide(const KindLook& look, const Entity& a, const Entity& b);
/// The path of its last seconds, as the machine had it.
void addTrail(Scene& scene, const Session& session, MachineId machine, EntityId entity, float seconds,
              const QColor& colour);

} // namespace walkerscope::ui
