#include "inspector/analysis/text/NumberText.h"
#include "inspector/walker/figure/Status.h"
#include "inspector/walker/marks/FaultScene.h"
#include "protocol/walker/Anatomy.h"
#include "protocol/walker/WalkerEvents.h"
#include "recordings/store/Queries.h"

namespace walkerscope::ui {
namespace {

Vec3 chestOf(const FaultScene& fault)
{
    return fault.figure.upperBody() * torsoCentre;
}

/// Returns whether the server recorded the death of a seat's occupant, from the finding up to the playhead.
bool wasKilled(const FaultScene& fault, std::string_view seat)
{
    bool killed = false;
    forEachEventOfKind(fault.session.recording(), fault.machine, fault.walker.id, walkerEvents.crewKilled,
                       {fault.finding.tick, fault.session.playhead()}, Direction::Forward, [&](const Event& event) {
                           killed = event.values.text(walkerEvents.crewKilled["seat"]) == seat;
                           return !killed;
                       });
    return killed;
}

/// Adds a pictogram of a person. It stands for a seat, whose true position is not recorded.
void addCrewSign(Scene& scene, const Transform& feet, const QColor& colour)
{
    const auto add = [&](Primitive primitive, Vec3 centre, Vec3 size) {
        scene.add({primitive, feet * Transform{centre}, size, colour, Shape::Lamp});
    };
    add(Primitive::Sphere, {0, 3.5F, 0}, {1, 1, 1});
    add(Primitive::Box, {0, 2.15F, 0}, {1.1F, 1.5F, 0.4F});
    for (const float side : {-1.0F, 1.0F}) {
        add(Primitive::Box, {side * 0.33F, 0.7F, 0}, {0.44F, 1.4F, 0.4F});
        add(Primitive::Box, {side * 0.83F, 2.2F, 0}, {0.32F, 1.4F, 0.4F});
    }
}

} // namespace

void markLateCollapse(FaultScene& fault)
{
    const Entity* right = fault.onServer();
    const auto own = fault.walker.state.get(fields::wreck::time);
    const auto servers = right ? right->state.get(fields::wreck::time) : std::nullopt;
    if (!own || !servers)
        return;
    fault.parts.legs = {true, true};
    fault.say(fault.tone(), fault.figure.upperBody() * (axisY * hipHeight), qformat("{:.2f} s into its collapse", *own),
              fault.isFaulty && *servers > *own ? qformat("{:.2f} s behind the server", *servers - *own) : "");
}

void markCollapseSide(FaultScene& fault)
{
    const int side = fault.walker.state.orZero(fields::wreck::side);
    const Entity* right = fault.onServer();
    const int servers = right ? right->state.orZero(fields::wreck::side) : 0;
    if (side == 0)
        return;
    const Label::Tone tone = side == servers ? Label::Right : fault.tone();
    const float sign = side > 0 ? 1 : -1;
    const Transform& root = fault.figure.stance().root;
    // An arc beside the shoulder, in the direction of the roll.
    const auto onArc = [&](float angle) { return root * (Quat::about(axisZ, -sign * angle) * axisY * 9.5F); };
    for (int angle = 24; angle < 44; angle += 4)
        fault.scene.addLine(onArc(angle), onArc(angle + 4.2F), 4.5F, fault.scene.colourOf(tone));
    fault.scene.addArrow(onArc(44), onArc(60), 4.5F, fault.scene.colourOf(tone));
    fault.parts.legs[side > 0 ? 1 : 0] = tone == fault.tone();
    fault.say(tone, root * Vec3{sign * 1.5F, hipHeight / 2, 0}, qformat("Its {} side gives way", sideName(side)),
              servers != 0 && servers != side ? qformat("On the server it is the {}", sideName(servers)) : "");
    fault.scene.labels.back().side = Label::Below;
}

void markSkippedWreck(FaultScene& fault)
{
    const State& state = fault.walker.state;
    if (!fault.isFaulty || state.get(fields::hull::percent) != 0 ||
        state.get(fields::wreck::state) != WreckState::Intact)
        return;
    fault.parts.torso = true;
    fault.say(Label::Wrong, chestOf(fault), "The hull is at 0 %, but it still stands", "Its collapse never begins");
}

void markSurvivors(FaultScene& fault)
{
    const Projection& projection = fault.scene.projection;
    // The signs stand in front of the explosion.
    const Vec3 toEye = (projection.eye() - projection.target()).horizontal().normalised();
    const Quat facing = Quat::between(axisZ, toEye);
    for (int seat = 0; fault.isFaulty && seat < seatCount; ++seat) {
        const std::string client = fault.values.text(seatNames[seat]);
        if (client.empty())
            continue;
        const bool killed = wasKilled(fault, seatNames[seat]);
        const Label::Tone tone = killed ? Label::Right : Label::Wrong;
        const Vec3 at =
            fault.figure.stance().root.position + toEye * 9 + projection.right() * (6.5F * (seat - 1)) + axisY;
        const Transform feet{at, facing * Quat::about(axisZ, killed ? -90 : 0)};
        addCrewSign(fault.scene, feet, fault.scene.colourOf(tone));
        fault.say(tone, feet * (axisY * 2),
                  qformat("The {} ({}) {}", seatNames[seat], client, killed ? "was killed" : "is still alive"),
                  killed ? "" : "Everyone aboard should die in the explosion", 2.1F);
    }
}

void markUnseenExplosion(FaultScene& fault)
{
    constexpr float outlineRadius = 10;
    const Vec3 centre = fault.figure.stance().root * torsoCentre;
    if (!fault.isFaulty) {
        fault.say(Label::Right, centre, fault.dated("The warhead exploded"));
        return;
    }
    QString why;
    if (fault.values.flag(walkerEvents.wreckAudience["gameMaster"]))
        why = "A game master should see it from anywhere";
    else if (const auto distance = fault.values.number(walkerEvents.wreckAudience["distance"]))
        why = qformat("The player is only {} m away", analysis::formatNumber(*distance, 0));
    fault.scene.addWireEllipsoid({centre}, Vec3{1, 1, 1} * outlineRadius, 2.5F, fault.scene.theme->error);
    fault.say(Label::Wrong, centre + fault.scene.projection.up() * outlineRadius, "No explosion is shown here", why);
}

} // namespace walkerscope::ui
