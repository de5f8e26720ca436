#include "inspector/analysis/text/NumberText.h"
#include "inspector/walker/marks/FaultScene.h"
#include "protocol/walker/Anatomy.h"
#include "protocol/walker/WalkerEvents.h"
#include "recordings/store/Queries.h"

namespace walkerscope::ui {
namespace {

/// Returns the server's latest acceptance of the jump with that number, up to the finding.
std::optional<Event> acceptanceOf(const FaultScene& fault, std::int64_t number)
{
    std::optional<Event> found;
    const auto look = [&](const Event& event) {
        const auto own = event.values.integer(walkerEvents.jumpAccepted["number"]);
        if (own == number)
            found = event;
        return own > number;
    };
    const Recording& recording = fault.session.recording();
    if (const auto server = recording.server())
        forEachEventOfKind(recording, *server, fault.walker.id, walkerEvents.jumpAccepted, {0, fault.finding.tick},
                           Direction::Backward, look);
    return found;
}

std::string jumpKindIn(const Values& values)
{
    const std::string kind = values.text(walkerEvents.jumpPlayed["jumpKind"]);
    return kind.empty() ? "jump" : kind;
}

void sayAtNozzles(FaultScene& fault, const QString& heading, const QString& detail = {})
{
    fault.parts.nozzles = true;
    fault.say(fault.tone(), fault.figure.nozzle(-1) + axisY * 0.6F, heading, detail);
}

/// Adds two arrows on one scale, the walker's velocity and the most that is allowed, and returns their tips.
std::pair<Vec3, Vec3> addSpeedArrows(const FaultScene& fault, Vec3 from, Vec3 allowedFrom, Vec3 longest,
                                     float allowedShare)
{
    const std::pair tips(from + longest, allowedFrom + longest * allowedShare);
    fault.scene.addArrow(from, tips.first, 4.5F, fault.scene.theme->error);
    fault.scene.addArrow(allowedFrom, tips.second, 4.5F, fault.scene.theme->accent);
    return tips;
}

} // namespace

void markWrongJumpKind(FaultScene& fault)
{
    const auto number = fault.values.integer(walkerEvents.jumpPlayed["number"]);
    const auto accepted = number ? acceptanceOf(fault, *number) : std::nullopt;
    if (!accepted)
        return;
    if (fault.isFaulty)
        sayAtNozzles(fault, qformat("Jump {} was played as a {}", *number, jumpKindIn(fault.values)),
                     qformat("The server accepted a {}", jumpKindIn(accepted->values)));
    else
        sayAtNozzles(fault, qformat("Jump {} is a {}", *number, jumpKindIn(accepted->values)));
}

void markReplayedJump(FaultScene& fault)
{
    const auto number = fault.values.integer(walkerEvents.jumpPlayed["number"]);
    const auto accepted = number ? acceptanceOf(fault, *number) : std::nullopt;
    if (!accepted)
        return;
    const std::string age =
        analysis::seconds(fault.session.playhead() - accepted->tick, fault.session.header().tickRate);
    if (fault.isFaulty)
        sayAtNozzles(fault, fault.dated(qformat("An old {} starts again", jumpKindIn(fault.values))),
                     qformat("Jump {} was {} ago, before {} had this walker", *number, age, fault.finding.machine));
    else
        sayAtNozzles(fault, qformat("Jump {} was {} ago", *number, age));
}

void markSkippedJump(FaultScene& fault)
{
    const auto played = fault.values.integer(walkerEvents.jumpPlayed["number"]);
    const auto skipped = played ? acceptanceOf(fault, *played - 1) : std::nullopt;
    if (!skipped)
        return;
    const Vec3 knee = fault.figure.stance().root * Vec3{-1.5F, hipHeight / 2, 0.5F};
    const std::string kind = jumpKindIn(skipped->values);
    fault.parts.legs = {true, true};
    if (fault.isFaulty)
        fault.say(Label::Wrong, knee, qformat("Jump {}, a {}, was never played", *played - 1, kind),
                  qformat("{} went straight to jump {}", fault.finding.machine, *played));
    else
        fault.say(Label::Right, knee, qformat("Jump {}, a {}, was accepted", *played - 1, kind),
                  qformat("Jump {} came after it", *played));
}

void markSwallowedSound(FaultScene& fault)
{
    const std::string sound = fault.values.text(walkerEvents.soundRequested["sound"]);
    const std::string playing = fault.values.text(walkerEvents.soundRequested["playing"]);
    if (fault.isFaulty && !sound.empty())
        sayAtNozzles(fault, qformat("The {} sound never started", sound),
                     playing.empty() ? "" : qformat("Its source was still playing the {} sound", playing));
}

void markHardLanding(FaultScene& fault)
{
    using analysis::formatNumber;
    const auto velocity = fault.velocityThen();
    const auto height = fault.session.header().tuningNumber("jump.damper_height");
    const auto allowed = fault.session.header().tuningNumber("jump.damper_speed");
    if (!fault.isFaulty || !velocity || !height || !allowed || -velocity->y <= std::max(*allowed, 0.0F))
        return;
    const Vec3 root = fault.figure.stance().root.position;
    const Vec3 aside = fault.scene.projection.right() * 6;
    const auto [tip, allowedTip] =
        addSpeedArrows(fault, root + axisY * 7 + aside, root + axisY * 7 - aside, axisY * -7, *allowed / -velocity->y);
    fault.parts.legs = {true, true};
    fault.scene.addRing(fault.scene.groundUnder(root) + axisY * *height, 5.5F, 1.5F, fault.scene.theme->accent, false);
    fault.say(Label::Wrong, tip, fault.dated(qformat("Falls at {} m/s", formatNumber(-velocity->y, 1))),
              "The damper does not slow it");
    fault.scene.labels.back().side = Label::Below;
    fault.say(Label::Right, root + axisY * 7 - aside,
              qformat("{} m/s is allowed below {} m", formatNumber(*allowed, 1), formatNumber(*height, 1)));
}

void markOverspeed(FaultScene& fault)
{
    using analysis::formatNumber;
    const Vec3 velocity = fault.velocityThen().value_or(Vec3()).horizontal();
    const float kmh = velocity.length() * 3.6F;
    const float top = fault.walker.state.get(fields::loadout::topSpeed).value_or(NAN);
    const bool isTooFast = top >= 0 && kmh > top;
    if (!fault.isFaulty || !isTooFast)
        return;
    const Vec3 start = fault.figure.stance().root.position + velocity.normalised() * 4;
    const auto [tip, allowedTip] =
        addSpeedArrows(fault, start + axisY * 4, start + axisY * 2, velocity.normalised() * 9, top / kmh);
    fault.parts.legs = {true, true};
    fault.say(Label::Wrong, tip, fault.dated(qformat("Moves at {} km/h", formatNumber(kmh, 1))), {}, 0.5F);
    fault.say(Label::Right, allowedTip, qformat("Its top speed is {} km/h", formatNumber(top, 1)), {}, 0.5F);
    fault.scene.labels.back().side = Label::Below;
}

} // namespace walkerscope::ui
