#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/scene/Scene.h"

namespace walkerscope::ui {

/// Where an entity stands in the picture. One whose position is unknown or not finite stands in a row by the origin.
struct Stance {
    Transform root;
    bool placed = true;
};
Stance stanceOf(const Entity& entity, const Terrain& terrain);

/// A ring on the ground whose radius is the tuning value of that key, if there is one and ranges are shown.
void addRange(Scene& scene, const Session& session, Vec3 centre, std::string_view key, const std::string& name,
              const QColor& colour);

/// "scout · brake", or the name alone.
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

    /// What the header has for this kind, before any entity.
    virtual void addSurroundings() {}
    virtual Caption addEntity(const Frame& frame, const Entity& entity) = 0;
    /// What belongs to no single entity, after them all.
    virtual void addShared(const Frame& /*frame*/) {}
    /// See-through, for the copy of another machine or run.
    virtual void addGhost(const Entity& entity, const QColor& colour) = 0;
    /// Whether one would hide in the other, so that its ghost is left out.
    virtual bool coincide(const Entity& a, const Entity& b) const = 0;
};

} // namespace walkerscope::ui
