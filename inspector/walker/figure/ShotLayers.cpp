#include "inspector/walker/figure/ShotLayers.h"

#include "inspector/analysis/NumberText.h"
#include "inspector/walker/figure/Effects.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::ui {
namespace {

using analysis::figure;

constexpr float markTime = 2;

void addBeam(Scene& scene, const Beam& beam, bool highlighted)
{
    const bool hits = beam.stop == BeamStop::Bubble || beam.stop == BeamStop::Body;
    const QColor colour = hits ? scene.theme->beam : mixed(scene.theme->beam, scene.theme->horizon, 0.55F);
    if (!beam.origin.isFinite() || !beam.end.isFinite() || (beam.end - beam.origin).length() > 1e6F)
        return;
    scene.addLine(beam.origin, beam.end, (hits ? 2.5F : 1.5F) + (highlighted ? 2 : 0), colour);
    if (beam.stop != BeamStop::Nothing)
        scene.addDot(beam.end, hits ? 10 : 6, hits ? QColor(Qt::white) : colour);
    if (hits) {
        scene.add({Primitive::Sphere,
                   {beam.end},
                   Vec3{1, 1, 1} * (34 * scene.lens.metresPerPixel(beam.end)),
                   withAlpha(colour, 0.8F),
                   Shape::Puff});
        scene.labels.push_back(
            {beam.end,
             qformat("beam · {} at {} m", beam.stop == BeamStop::Body ? "body hit" : "hit", figure(beam.distance, 1)),
             2, Label::Below});
        return;
    }
    // A miss is named where it passes what the camera looks at.
    const Vec3 along = (beam.end - beam.origin).normalised();
    const float nearest =
        std::clamp((scene.lens.target() - beam.origin).dot(along), 0.0F, (beam.end - beam.origin).length());
    scene.labels.push_back(
        {beam.origin + along * nearest,
         beam.stop == BeamStop::Terrain ? qformat("beam · terrain at {} m", figure(beam.distance, 1)) : "beam · miss",
         0, Label::Below});
}

/// For a game that logs its beams' tests and not the beams.
std::optional<Beam> beamOf(const Event& test)
{
    const auto origin = test.values.vector("origin");
    const auto direction = test.values.vector("direction");
    const bool hits = test.values.text("outcome") == "hit";
    const auto distance = test.values.number(hits ? "distance" : "range");
    if (!origin || !direction || !distance)
        return std::nullopt;
    return Beam{noEntity,
                test.entity(),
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
    const bool inside = hit->values.flag("bypassed");
    const QColor colour = inside ? scene.theme->passed : scene.theme->shield;
    const float size = 13 * scene.lens.metresPerPixel(*position);
    // A ball inside and a box outside, so that colour is not all that tells them apart.
    scene.add({inside ? Primitive::Sphere : Primitive::Box,
               {*position, Quat::about(axisY, 45)},
               {size, size, size},
               colour,
               Shape::Lamp});
    scene.addDashedLine(*position, scene.groundUnder(*position), 1, colour);
    const bool absorbed = hit->values.number("absorbed") > 0;
    scene.labels.push_back({*position,
                            inside     ? "charge · inside the bubble"
                            : absorbed ? "charge · outside"
                                       : "charge · no shield",
                            2, Label::Below});
}

} // namespace

void addShots(Scene& scene, const Session& session, const Frame& frame, const std::vector<Event>& recent)
{
    const ViewState& view = session.view();
    const Highlight& highlight = session.highlight();
    if (view.shows(Layer::Beams)) {
        for (const Beam& beam : frame.beams)
            addBeam(scene, beam, highlight.part == Highlight::Beam);
    }
    if (view.shows(Layer::Projectiles)) {
        for (const Projectile& shot : frame.projectiles) {
            const Vec3 tail = shot.velocity.normalised() * (shot.rocket ? -5.0F : -9.0F);
            scene.addLine(shot.position, shot.position + tail, shot.rocket ? 3 : 1.5F, scene.theme->flame);
            scene.addDot(shot.position, shot.rocket ? 7 : 4, mixed(scene.theme->flame, Qt::white, 0.6F));
        }
    }
    const Event* lastTest = nullptr;
    for (const Event& event : recent) {
        const float age = static_cast<float>(session.playhead() - event.tick) / session.header().tickRate;
        const bool own = event.id.machine == frame.machine;
        const auto position = event.values.vector("position");
        if (event.kind == "beam.tested" && event.entity() == session.entityOf(Instrument::Shield))
            lastTest = &event;
        if (view.shows(Layer::Charges) && age < markTime && event.kind == "input" &&
            event.values.text("action") == "charge")
            addCharge(scene, event, recent);
        if (!view.shows(Layer::Effects) || !own || age >= explosionTime)
            continue;
        const Entity* walker = frame.entity(event.entity());
        if (event.kind == "wreck.explosionShown" && (position || walker))
            addExplosion(scene, position ? *position : stanceOf(*walker, *scene.terrain).root * torsoCentre, age);
        // A dedicated server shows nothing, and only does the damage.
        if (const auto radius = session.header().tuningNumber("wreck.blast_radius");
            event.kind == "wreck.detonated" && position && radius) {
            scene.addRing(*position, *radius, 2, scene.theme->flame, true);
            scene.labels.push_back(
                {*position + axisY * 6, qformat("detonated · damage within {} m", figure(*radius)), 2});
        }
    }
    if (lastTest && view.shows(Layer::Beams) && frame.beams.empty()) {
        const bool fresh =
            2 * (session.playhead() - lastTest->tick) < session.header().tickRate && frame.role == Role::Server;
        if (const auto beam = beamOf(*lastTest); beam && (fresh || highlight.part == Highlight::Beam))
            addBeam(scene, *beam, highlight.part == Highlight::Beam);
    }
}

} // namespace walkerscope::ui
