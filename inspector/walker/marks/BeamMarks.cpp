#include "inspector/analysis/text/NumberText.h"
#include "inspector/walker/marks/FaultScene.h"
#include "protocol/walker/Anatomy.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {
namespace {

/// The ray of a beam's test, with distances in metres from its origin.
struct TestedRay {
    Vec3 origin;
    Vec3 along;   ///< Of length 1.
    float length; ///< Of the direction that was tested.
    float range;
    std::optional<float> reported; ///< The distance that the test gave, in multiples of `length`.

    Vec3 at(float metres) const { return origin + along * metres; }
    bool hasDirection() const { return length > 0 && std::isfinite(length); }
};

std::optional<TestedRay> testedRayOf(const FaultSubject& fault)
{
    const auto origin = fault.values.vector(walkerEvents.beamTested["origin"]);
    const auto direction = fault.values.vector(walkerEvents.beamTested["direction"]);
    const auto range = fault.values.number(walkerEvents.beamTested["range"]);
    const bool isDrawable =
        origin && origin->length() < sceneRadius && direction && range && std::abs(*range) < sceneRadius;
    if (!isDrawable)
        return std::nullopt;
    TestedRay ray{*origin, direction->normalised(), direction->length(), static_cast<float>(*range)};
    if (const auto distance = fault.values.number(walkerEvents.beamTested["distance"]);
        distance && fault.values.text(walkerEvents.beamTested["outcome"]) == "hit" &&
        std::abs(*distance * ray.length) < sceneRadius)
        ray.reported = static_cast<float>(*distance);
    return ray;
}

} // namespace

void markBeamDirection(FaultScene& fault)
{
    using analysis::formatNumber;
    const auto ray = testedRayOf(fault);
    if (!fault.isFaulty || !ray)
        return;
    fault.parts.isAboutShield = true;
    const QString cause = qformat("Its direction has length {}, not 1", formatNumber(ray->length, 3));
    if (!ray->hasDirection() || !ray->reported) {
        fault.scene.addDot(ray->origin, 12, fault.scene.theme->error);
        fault.say(Label::Wrong, ray->origin, "The beam starts here", cause);
        return;
    }
    const float hit = *ray->reported * ray->length;
    fault.scene.addDot(ray->at(hit), 16, fault.scene.theme->error);
    fault.say(
        Label::Wrong, ray->at(hit),
        qformat("The beam hits at {} m, but the test says {} m", formatNumber(hit, 1), formatNumber(*ray->reported)),
        cause);
    if (hit <= ray->range)
        return;
    fault.scene.addLine(ray->origin, ray->at(ray->range), 5, fault.scene.theme->accent);
    fault.scene.addDot(ray->at(ray->range), 14, fault.scene.theme->accent);
    fault.scene.addLine(ray->at(ray->range), ray->at(hit), 5, fault.scene.theme->error);
    fault.say(Label::Right, ray->at(ray->range), qformat("Its range of {} m ends here", formatNumber(ray->range, 1)));
    fault.scene.labels.back().side = Label::Below;
}

std::optional<Camera> cameraForBeam(const FaultSubject& fault)
{
    const auto ray = testedRayOf(fault);
    if (!ray)
        return std::nullopt;
    const Vec3 root = fault.figure.stance().root.position;
    Vec3 other = ray->origin;
    if (ray->hasDirection() && ray->reported)
        other = ray->at(std::min(ray->range, *ray->reported * ray->length));
    // Seen partly from behind, a long ray fits beside a walker that is still large.
    const Vec3 span = other - root - torsoCentre;
    const Vec3 along = ray->hasDirection() ? ray->along : -span;
    return Camera::framing(torsoCentre + span * 0.55F, 9 + 0.32F * span.length(),
                           degrees(std::atan2(along.x, along.z)) - 45, 14);
}

} // namespace walkerscope::ui
