#pragma once

#include "inspector/model/KindModel.h"
#include "inspector/model/scene/FigurePainter.h"

namespace walkerscope::ui {

// Simple figures for the kinds that a game declares, and for undeclared kinds.

/// How one kind is drawn in one recording.
struct KindLook {
    const KindModel* model = nullptr; ///< The registered kind whose figure is used; null for a plain figure.
    KindDeclaration declared;         ///< The declaration, with the shape's default size if it gives no size.
    FigureSize size;
    bool seeThrough = false; ///< Whether the figure is translucent, because it is a zone and not an object.
    bool stands = false; ///< Whether the entity stands on the ground, so that its position gives the ground's height.
    MeshModelPtr mesh{}; ///< The user's model, which replaces the plain figure; null for none.
};

KindLook lookOf(const Session& session, std::string_view kind);

/// Returns the entity's root. An entity that has no rotation faces the way that it moves.
Transform facingRootOf(const Entity& entity, const Terrain& terrain);

/// Adds the entity's plain figure to the scene. A ghost is translucent.
void addPlainFigure(Scene& scene, const KindLook& look, const Entity& entity, const QColor& colour, bool isGhost);
/// Whether the two figures overlap so closely that one would hide the other.
bool plainFiguresCoincide(const KindLook& look, const Entity& a, const Entity& b);
/// Adds the entity's path over the last `seconds`, as recorded on the machine.
void addTrail(Scene& scene, const Session& session, MachineId machine, EntityId entity, float seconds,
              const QColor& colour);

} // namespace walkerscope::ui
