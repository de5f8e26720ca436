#pragma once

#include "inspector/model/scene/Projection.h"
#include "inspector/model/style/Theme.h"
#include "protocol/model/Frame.h"
#include "protocol/model/Header.h"

#include <QString>

namespace walkerscope::ui {

// A picture of the world as plain values: all that a renderer needs to know.

struct Shape {
    enum Finish {
        Solid,  ///< Lit by the sun.
        Lamp,   ///< Solid, in its own light.
        Veil,   ///< See-through, and densest at its rim.
        Puff,   ///< See-through, and densest in its middle.
        Shadow, ///< A see-through disc that fades toward its edge.
    };
    Primitive primitive = Primitive::Box;
    Transform place;
    Vec3 size; ///< From side to side. The axis of a cylinder or cone is Z, and a cone points along it.
    QColor colour;
    Finish finish = Solid;
};

struct Bubble {
    Transform place;
    Vec3 radii;
    QColor colour;
    Vec3 flashDirection; ///< In its own frame.
    float flash = 0;
};

struct Label {
    enum Side { Above, Below };
    Vec3 anchor;
    QString text;
    int priority = 0; ///< Where labels would overlap, the higher one stays.
    Side side = Above;
    QColor mark;         ///< Of a dot before the text, if valid.
    bool points = false; ///< Out of the picture, it stands at the edge and points to its anchor.
};

/// What a click can select.
struct Target {
    EntityId entity;
    Transform root;
    Vec3 centre; ///< Of the ellipsoid that wraps it, in the root's frame.
    Vec3 radii;
    bool seeThrough = false;
};

/// A debug shape, as a click can meet it: all within the radius of a line.
struct ShapeTarget {
    int machine;
    std::size_t place; ///< Among the shapes that the machine shows.
    Vec3 from;
    Vec3 to;
    float radius;
};

struct Scene {
    Projection projection;
    const Theme* theme;
    const Terrain* terrain;
    float groundLevel = 0;           ///< Is added to the terrain's heights.
    std::uint64_t terrainNumber = 0; ///< Scenes that share it have the same terrain.
    std::vector<Shape> shapes;
    std::vector<Bubble> bubbles;
    std::vector<Label> labels;
    std::vector<Target> targets;
    std::vector<ShapeTarget> shapeTargets;

    /// Leaves out what is not finite or cannot be seen.
    void add(const Shape& shape);
    /// A rod that is about so many pixels wide.
    void addLine(Vec3 from, Vec3 to, float pixels, const QColor& colour);
    void addDashedLine(Vec3 from, Vec3 to, float pixels, const QColor& colour);
    /// A line with a head at `to`.
    void addArrow(Vec3 from, Vec3 to, float pixels, const QColor& colour);
    /// The twelve edges of a box.
    void addEdges(const Transform& place, Vec3 size, const QColor& colour);
    /// A ball or a cube that is so many pixels wide.
    void addMark(Primitive primitive, const Transform& place, float pixels, const QColor& colour,
                 Shape::Finish finish = Shape::Lamp);
    void addDot(Vec3 at, float pixels, const QColor& colour) { addMark(Primitive::Sphere, {at}, pixels, colour); }
    /// A level circle, or with `onGround` one that lies on the terrain.
    void addRing(Vec3 centre, float radius, float pixels, const QColor& colour, bool onGround);
    /// The point itself where the terrain is not known.
    Vec3 groundUnder(Vec3 point) const
    {
        const auto height = terrain->knownHeightAt(point.x, point.z);
        return {point.x, height ? groundLevel + *height : point.y, point.z};
    }

    /// The nearest entity on the ray, but one that is seen through only if there is no other; noEntity for none.
    EntityId pick(const Ray& ray) const;
    /// The thinnest shape on the ray, unless the entity there is smaller still; null for none.
    const ShapeTarget* pickShape(const Ray& ray) const;
    /// Where the ray first meets an entity or the terrain, within sight.
    std::optional<Vec3> pointOn(const Ray& ray) const;
};

} // namespace walkerscope::ui
