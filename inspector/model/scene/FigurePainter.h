#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/scene/Scene.h"

namespace walkerscope::ui {

/// Positions this many metres or more from the origin are not drawn, since a float is too coarse there for a figure.
inline constexpr float sceneRadius = 1e6F;

/// An entity's transform in the scene. Entities whose position is unknown or not finite are lined up near the origin,
/// and have `placed` false.
struct Stance {
    Transform root;
    bool placed = true;
};
Stance stanceOf(const Entity& entity, const Terrain& terrain);

/// Adds a ring on the ground whose radius is the tuning value `key`, if that exists and range rings are shown.
void addRange(Scene& scene, const Session& session, Vec3 centre, std::string_view key, const std::string& name,
              const QColor& colour);

/// Returns text such as "scout · brake", or only the name if the status is empty.
QString withStatus(const QString& name, const QString& status);

/// Adds the entities of one kind to the scene that it was made for.
class FigurePainter {
public:
    /// The label over an entity.
    struct Caption {
        Vec3 anchor;
        QString status;
    };

    virtual ~FigurePainter() = default;

    /// Adds what the header describes for this kind. Called before any entity is added.
    virtual void addSurroundings() {}
    virtual Caption addEntity(const Frame& frame, const Entity& entity) = 0;
    /// Adds what belongs to no single entity. Called after all entities are added.
    virtual void addShared(const Frame& /*frame*/) {}
    /// Adds a translucent figure for the entity's copy on another machine or in another run.
    virtual void addGhost(const Entity& entity, const QColor& colour) = 0;
    /// Whether the two figures overlap so closely that the ghost is not drawn.
    virtual bool coincide(const Entity& a, const Entity& b) const = 0;
};

} // namespace walkerscope::ui
