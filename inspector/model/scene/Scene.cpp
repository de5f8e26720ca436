#include "inspector/model/scene/Scene.h"

namespace walkerscope::ui {
namespace {

/// Returns the distance at which the ray enters an entity's bounding ellipsoid; nullopt if it misses.
std::optional<float> distanceTo(const Target& target, const Ray& ray)
{
    const Vec3 origin = (target.root.toLocal(ray.origin) - target.centre) / target.radii;
    const Vec3 direction = target.root.rotation.inverse() * ray.direction / target.radii;
    const float closest = -origin.dot(direction) / direction.dot(direction);
    const Vec3 offset = origin + direction * closest;
    const bool meets = closest > 0 && offset.dot(offset) <= 1; // False if either value is NaN.
    if (!meets)
        return std::nullopt;
    return closest - std::sqrt((1 - offset.dot(offset)) / direction.dot(direction));
}

} // namespace

void Scene::add(const Shape& shape)
{
    if (shape.size.isFinite() && std::isfinite(shape.transform.rotation.dot({})) &&
        projection.maySee(shape.transform.position, shape.size.length() / 2))
        shapes.push_back(shape);
}

void Scene::add(const PlacedModel& placed)
{
    const MeshModel& model = *placed.model;
    if (projection.maySee(placed.transform * lerp(model.low, model.high, 0.5F), (model.high - model.low).length() / 2))
        models.push_back(placed);
}

void Scene::addLine(Vec3 from, Vec3 to, float pixels, const QColor& colour)
{
    const Vec3 middle = lerp(from, to, 0.5F);
    const float length = (to - from).length();
    if (!projection.maySee(middle, length / 2 + 1))
        return;
    // A line is a box of constant width, so a long one is split into pieces that are each at about one distance.
    if (length > 1 && length > 0.4F * (middle - projection.eye()).length()) {
        addLine(from, middle, pixels, colour);
        addLine(middle, to, pixels, colour);
        return;
    }
    const float width = pixels * projection.metresPerPixel(middle);
    add({Primitive::Box,
         {middle, Quat::between(axisZ, (to - from).normalised())},
         {width, width, length},
         colour,
         Shape::Lamp});
}

void Scene::addDashedLine(Vec3 from, Vec3 to, float pixels, const QColor& colour)
{
    const float wanted = (to - from).length() / (10 * projection.metresPerPixel(lerp(from, to, 0.5F)));
    const int dashes = wanted < 80 ? static_cast<int>(wanted) + 1 : 80;
    for (int dash = 0; dash < dashes; ++dash)
        addLine(lerp(from, to, static_cast<float>(dash) / dashes), lerp(from, to, (dash + 0.55F) / dashes), pixels,
                colour);
}

void Scene::addArrow(Vec3 from, Vec3 to, float pixels, const QColor& colour)
{
    const Vec3 along = (to - from).normalised();
    const float head = std::min(6 * pixels * projection.metresPerPixel(to), (to - from).length() / 2);
    addLine(from, to - along * head, pixels, colour);
    add({Primitive::Cone,
         {to - along * (head / 2), Quat::between(axisZ, along)},
         Vec3{0.6F, 0.6F, 1} * head,
         colour,
         Shape::Lamp});
}

void Scene::addEdges(const Transform& transform, Vec3 size, const QColor& colour)
{
    const auto corner = [&](int bits) {
        return transform * (Vec3{(bits & 1) - 0.5F, (bits >> 1 & 1) - 0.5F, (bits >> 2) - 0.5F} * size);
    };
    for (int from = 0; from < 8; ++from) {
        for (const int axis : {1, 2, 4}) {
            if ((from & axis) == 0)
                addLine(corner(from), corner(from | axis), 1.2F, colour);
        }
    }
}

void Scene::addMark(Primitive primitive, const Transform& transform, float pixels, const QColor& colour,
                    Shape::Finish finish)
{
    add({primitive, transform, Vec3{1, 1, 1} * (pixels * projection.metresPerPixel(transform.position)), colour,
         finish});
}

void Scene::addRing(Vec3 centre, float radius, float pixels, const QColor& colour, bool onGround)
{
    const int pieces = radius > 20 ? 96 : 32;
    const auto corner = [&](int i) {
        const Vec3 point = centre + Quat::about(axisY, 360.0F * i / pieces) * axisZ * radius;
        return onGround && point.isFinite() ? groundUnder(point) + axisY * 0.25F : point;
    };
    for (int i = 0; i < pieces; ++i)
        addLine(corner(i), corner(i + 1), pixels, colour);
}

void Scene::addWireEllipsoid(const Transform& transform, Vec3 radii, float pixels, const QColor& colour)
{
    constexpr float dashPixels = 14;
    const float around = 2 * std::numbers::pi_v<float> * radii.y / projection.metresPerPixel(transform.position);
    if (!std::isfinite(around) || !projection.maySee(transform.position, radii.length()))
        return;
    const int dashes = static_cast<int>(std::clamp(around / dashPixels, 8.0F, 48.0F));
    // Adds a circle of the unit sphere that the ellipsoid is scaled from.
    const auto addCircle = [&](Vec3 centre, Vec3 axis, float radius) {
        const Quat turn = Quat::between(axisZ, axis);
        const auto point = [&](float dash) {
            const float angle = radians(360 * dash / static_cast<float>(dashes));
            return transform * ((centre + turn * Vec3{std::cos(angle), std::sin(angle), 0} * radius) * radii);
        };
        for (int dash = 0; dash < dashes; ++dash)
            addLine(point(dash), point(dash + 0.6F), pixels, colour);
    };
    addCircle({}, axisY, 1);
    const Vec3 eye = transform.toLocal(projection.eye()) / radii;
    if (const float squared = eye.dot(eye); squared > 1)
        addCircle(eye / squared, eye.normalised(), std::sqrt(1 - 1 / squared));
}

void Scene::addCallout(Label::Tone tone, Vec3 anchor, EntityId subject, const QString& heading, const QString& detail)
{
    constexpr int aboveAllOthers = 10;
    labels.push_back({.anchor = anchor,
                      .text = detail.isEmpty() ? heading : heading + '\n' + detail,
                      .priority = tone == Label::Wrong ? aboveAllOthers + 1 : aboveAllOthers,
                      .subject = subject,
                      .tone = tone});
}

EntityId Scene::pick(const Ray& ray) const
{
    std::tuple<bool, float, EntityId> nearest{true, INFINITY, noEntity};
    for (const Target& target : targets) {
        if (const auto distance = distanceTo(target, ray))
            nearest = std::min(nearest, {target.seeThrough, *distance, target.entity});
    }
    return std::get<EntityId>(nearest);
}

const ShapeTarget* Scene::pickShape(const Ray& ray) const
{
    constexpr float slack = 6; // Pixels.
    const auto entity = std::ranges::find(targets, pick(ray), &Target::entity);
    float least = entity == targets.end() ? INFINITY : entity->radii.length() / 2;
    const ShapeTarget* thinnest = nullptr;
    for (const ShapeTarget& target : shapeTargets) {
        // Project onto the plane perpendicular to the ray, where the ray is a point.
        const auto flat = [&ray](Vec3 offset) { return offset - ray.direction * offset.dot(ray.direction); };
        const Vec3 start = flat(target.from - ray.origin);
        const Vec3 along = flat(target.to - target.from);
        const float share = along.dot(along) > 0 ? std::clamp(-start.dot(along) / along.dot(along), 0.0F, 1.0F) : 0;
        const Vec3 point = lerp(target.from, target.to, share);
        const bool isAhead = (point - ray.origin).dot(ray.direction) > 0;
        if (isAhead && target.radius < least &&
            (start + along * share).length() <= target.radius + slack * projection.metresPerPixel(point)) {
            least = target.radius;
            thinnest = &target;
        }
    }
    return thinnest;
}

std::optional<Vec3> Scene::pointOn(const Ray& ray) const
{
    float reach = 4000;
    bool hits = false;
    for (const Target& target : targets) {
        if (const auto distance = distanceTo(target, ray); distance && *distance < reach) {
            reach = *distance;
            hits = true;
        }
    }
    for (int step = 0; step < static_cast<int>(reach * 4); ++step) {
        const Vec3 point = ray.origin + ray.direction * (static_cast<float>(step) / 4);
        if (terrain->knownHeightAt(point.x, point.z) && point.y <= groundUnder(point).y)
            return groundUnder(point);
    }
    return hits ? std::optional(ray.origin + ray.direction * reach) : std::nullopt;
}

} // namespace walkerscope::ui
