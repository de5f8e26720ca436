#include "inspector/walker/figure/ShotLayers.h"

#include "inspector/analysis/text/NumberText.h"
#include "inspector/walker/figure/Blasts.h"
#include "inspector/walker/figure/Rockets.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/walker/Anatomy.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {
namespace {

using analysis::formatNumber;

constexpr float markTime = 2;

void addBeam(Scene& scene, const Beam& beam, bool highlighted)
{
    const bool hits = beam.stop == BeamStop::Bubble || beam.stop == BeamStop::Body;
    const QColor colour =
        hits ? walkerColours(*scene.theme).beam : mixed(walkerColours(*scene.theme).beam, scene.theme->horizon, 0.55F);
    if (!beam.origin.isFinite() || !beam.end.isFinite() || (beam.end - beam.origin).length() > 1e6F)
        return;
    scene.addLine(beam.origin, beam.end, (hits ? 2.5F : 1.5F) + (highlighted ? 2 : 0), colour);
    if (beam.stop != BeamStop::Nothing)
        scene.addDot(beam.end, hits ? 10 : 6, hits ? QColor(Qt::white) : colour);
    if (hits) {
        scene.addMark(Primitive::Sphere, {beam.end}, 34, withAlpha(colour, 0.8F), Shape::Puff);
        scene.labels.push_back({beam.end,
                                qformat("beam · {} at {} m", beam.stop == BeamStop::Body ? "body hit" : "hit",
                                        formatNumber(beam.distance, 1)),
                                2, Label::Below});
        return;
    }
    // Label a miss where it passes closest to the camera's target.
    const Vec3 along = (beam.end - beam.origin).normalised();
    const float nearest =
        std::clamp((scene.projection.target() - beam.origin).dot(along), 0.0F, (beam.end - beam.origin).length());
    scene.labels.push_back({beam.origin + along * nearest,
                            beam.stop == BeamStop::Terrain
                                ? qformat("beam · terrain at {} m", formatNumber(beam.distance, 1))
                                : "beam · miss",
                            0, Label::Below});
}

/// Reconstructs a beam from its test event, for a game that logs beam tests but not the beams.
std::optional<Beam> beamOf(const Event& test)
{
    const auto origin = test.values.vector(walkerEvents.beamTested["origin"]);
    const auto direction = test.values.vector(walkerEvents.beamTested["direction"]);
    const bool hits = test.values.text(walkerEvents.beamTested["outcome"]) == "hit";
    const auto distance = test.values.number(hits ? "distance" : "range");
    if (!origin || !direction || !distance)
        return std::nullopt;
    return Beam{noEntity,
                test.entity,
                hits ? BeamStop::Bubble : BeamStop::Nothing,
                *origin,
                *origin + *direction * static_cast<float>(*distance),
                static_cast<float>(*distance)};
}

void addCharge(Scene& scene, const Event& input, const std::vector<Event>& recent)
{
    const auto position = input.values.vector("position");
    const auto hit = std::ranges::find(recent, input.id, &Event::cause);
    if (!position || hit == recent.end())
        return;
    const bool inside = hit->values.flag(walkerEvents.shieldHit["bypassed"]);
    const QColor colour = inside ? walkerColours(*scene.theme).passed : walkerColours(*scene.theme).shield;
    // Draw a ball for inside and a box for outside, so that they differ in more than colour.
    scene.addMark(inside ? Primitive::Sphere : Primitive::Box, {*position, Quat::about(axisY, 45)}, 13, colour);
    scene.addDashedLine(*position, scene.groundUnder(*position), 1, colour);
    const bool absorbed = hit->values.number(walkerEvents.shieldHit["absorbed"]) > 0;
    const char* label = "charge · no shield";
    if (inside)
        label = "charge · inside the bubble";
    else if (absorbed)
        label = "charge · outside";
    scene.labels.push_back({*position, label, 2, Label::Below});
}

} // namespace

void addShots(Scene& scene, const Session& session, const Frame& frame, const std::vector<Event>& recent)
{
    const ViewState& view = session.view();
    // A hit that the mouse is on is drawn with its walker.
    const bool lightsBeams = session.highlight().part == WalkerPart::Beam && !session.highlight().point;
    if (view.shows(layers::beams)) {
        for (const Beam& beam : frame.beams)
            addBeam(scene, beam, lightsBeams);
    }
    if (view.shows(layers::projectiles)) {
        addRocketTrails(scene, session, *session.recording().findMachine(frame.machine));
        for (const Projectile& shot : frame.projectiles) {
            const Vec3 tail = shot.velocity.normalised() * (shot.rocket ? -5.0F : -9.0F);
            scene.addLine(shot.position, shot.position + tail, shot.rocket ? 3 : 1.5F,
                          walkerColours(*scene.theme).flame);
            scene.addDot(shot.position, shot.rocket ? 7 : 4, mixed(walkerColours(*scene.theme).flame, Qt::white, 0.6F));
        }
    }
    const Event* lastTest = nullptr;
    for (const Event& event : recent) {
        const float age = static_cast<float>(session.playhead() - event.tick) / session.header().tickRate;
        const bool own = event.id.machine == frame.machine;
        const auto position = event.values.vector(walkerEvents.wreckExplosionShown["position"]);
        if (event.kind == walkerEvents.beamTested && event.entity == session.entityOf(instruments::shield))
            lastTest = &event;
        if (view.shows(layers::charges) && age < markTime && event.kind == commonEvents.input &&
            event.values.text(commonEvents.input["action"]) == "charge")
            addCharge(scene, event, recent);
        if (!view.shows(layers::effects) || !own || age >= explosionTime)
            continue;
        const Entity* walker = frame.entity(event.entity);
        if (event.kind == walkerEvents.wreckExplosionShown && (position || walker))
            addExplosion(scene, position ? *position : stanceOf(*walker, *scene.terrain).root * torsoCentre, age);
        // A dedicated server shows nothing, and only does the damage.
        if (const auto radius = session.header().tuningNumber("wreck.blast_radius");
            event.kind == walkerEvents.wreckDetonated && position && radius && age < markTime) {
            scene.addRing(*position, *radius, 2, walkerColours(*scene.theme).flame, true);
            scene.labels.push_back(
                {*position + axisY * 6, qformat("detonated · damage within {} m", formatNumber(*radius)), 2});
        }
    }
    if (lastTest && view.shows(layers::beams) && frame.beams.empty()) {
        const bool fresh =
            2 * (session.playhead() - lastTest->tick) < session.header().tickRate && frame.role == Role::Server;
        if (const auto beam = beamOf(*lastTest); beam && (fresh || lightsBeams))
            addBeam(scene, *beam, lightsBeams);
    }
}

} // namespace walkerscope::ui
