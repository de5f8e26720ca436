#include "inspector/walker/marks/WalkerMarks.h"

#include "inspector/model/scene/FaultMarks.h"
#include "inspector/walker/marks/FaultScene.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::ui {
namespace {

/// Frames the walker. At a `yaw` of 0 the camera is behind it, at 90 on its left and at 180 in front.
Camera cameraAround(const FaultSubject& fault, float yaw, float radius = 7.5F, float pitch = 10)
{
    return Camera::framing(axisY * 5, radius, fault.figure.stance().root.rotation.yaw() + yaw, pitch);
}

std::optional<Camera> fromFront(const FaultSubject& fault)
{
    return cameraAround(fault, 160);
}

/// From behind, the walker's left is on the left of the picture.
std::optional<Camera> fromBehind(const FaultSubject& fault)
{
    return cameraAround(fault, 0, 8.5F);
}

std::optional<Camera> atNozzles(const FaultSubject& fault)
{
    return cameraAround(fault, 48);
}

std::optional<Camera> atHardpoint(const FaultSubject& fault)
{
    const Hardpoint& site = hardpoints[fault.hardpoint().value_or(0)];
    if (site.moduleClass == ModuleClass::Back)
        return cameraAround(fault, 40, 7.5F, 16);
    return cameraAround(fault, site.left ? 125 : -125, 7.5F, 14);
}

std::optional<Camera> acrossMotion(const FaultSubject& fault)
{
    const Vec3 along = fault.velocityThen().value_or(Vec3()).horizontal().normalised();
    return Camera::framing(axisY * 5 + along * 4.5F, 11, degrees(std::atan2(along.x, along.z)) - 90, 10);
}

std::optional<Camera> atFeet(const FaultSubject& fault)
{
    return Camera::framing(axisY * 3.5F, 9.5F, fault.figure.stance().root.rotation.yaw() + 150, 9);
}

std::optional<Camera> aroundBlast(const FaultSubject& fault)
{
    return cameraAround(fault, 160, 14, 14);
}

struct MarkedCheck {
    std::string_view check;
    void (*mark)(FaultScene&);
    std::optional<Camera> (*camera)(const FaultSubject&);
};

const MarkedCheck* marksOf(const analysis::Finding& finding)
{
    static constexpr MarkedCheck table[] = {
        {"beam-direction", markBeamDirection, cameraForBeam},
        {"collapse-late", markLateCollapse, fromFront},
        {"collapse-side", markCollapseSide, fromBehind},
        {"crew-survived", markSurvivors, aroundBlast},
        {"explosion-unseen", markUnseenExplosion, aroundBlast},
        {"hard-landing", markHardLanding, atFeet},
        {"jump-kind", markWrongJumpKind, atNozzles},
        {"jump-replayed", markReplayedJump, atNozzles},
        {"jump-skipped", markSkippedJump, atNozzles},
        {"loadout-spill", markSpill, fromFront},
        {"mounts-stale", markStaleMount, atHardpoint},
        {"overspeed", markOverspeed, acrossMotion},
        {"sound-swallowed", markSwallowedSound, atNozzles},
        {"swap-replayed", markReplayedSwap, atHardpoint},
        {"weapon-scan-early", markEarlyScan, atHardpoint},
        {"wreck-skipped", markSkippedWreck, fromFront},
    };
    const auto* found = std::ranges::find(table, finding.check, &MarkedCheck::check);
    return found == std::end(table) ? nullptr : found;
}

} // namespace

MarkedParts addWalkerMarks(Scene& scene, const Session& session, MachineId machine)
{
    const MarkedCheck* marks = markedFinding(session) ? marksOf(*markedFinding(session)) : nullptr;
    const auto subject = marks ? FaultSubject::on(session, machine) : std::nullopt;
    if (!subject)
        return {};
    FaultScene fault{*subject, scene, isFaulty(session, machine)};
    // Only the server is known to be right.
    if (fault.isFaulty || fault.isOnServer())
        marks->mark(fault);
    fault.parts.walker = fault.walker.id;
    fault.parts.colour = scene.colourOf(fault.tone());
    return fault.parts;
}

std::optional<Camera> cameraForWalkerFinding(const Session& session)
{
    const MarkedCheck* marks = marksOf(*session.focusedFinding());
    const auto machine = session.recording().findMachine(session.focusedFinding()->machine);
    const auto subject = marks && machine ? FaultSubject::on(session, *machine) : std::nullopt;
    return subject ? marks->camera(*subject) : std::nullopt;
}

} // namespace walkerscope::ui
