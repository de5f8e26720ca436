#pragma once

#include "inspector/model/Session.h"
#include "inspector/walker/figure/WalkerFigure.h"

namespace walkerscope::ui {

/// The focused finding about a walker, as one machine has it. Marks and cameras read from it.
struct FaultSubject {
    /// Returns nullopt if neither this machine nor the server has the walker.
    static std::optional<FaultSubject> on(const Session& session, MachineId machine);

    const Session& session;
    const analysis::Finding& finding;
    MachineId machine;
    const Entity& walker; ///< The machine's copy, or the server's if it has none.
    WalkerFigure figure;
    Values values; ///< Those of the finding's event; empty if it has none.

    bool isOnServer() const { return session.recording().server() == machine; }
    /// Returns the server's copy at the playhead; null if it has none.
    const Entity* onServer() const;
    /// Returns the hardpoint of the finding's event or fields.
    std::optional<int> hardpoint() const;
    /// Returns the walker's velocity on this machine at the finding's tick.
    std::optional<Vec3> velocityThen() const;
};

/// Draws the marks of a finding in one pane.
struct FaultScene : FaultSubject {
    Scene& scene;
    bool isFaulty;       ///< Whether the pane is that of the finding's machine. Other panes show what is right.
    MarkedParts parts{}; ///< The parts of the figure to paint in the fault's colour.

    /// Returns Wrong in the faulty pane, and Right in the others.
    Label::Tone tone() const { return isFaulty ? Label::Wrong : Label::Right; }
    /// Adds a callout. `extent` is the radius around the anchor that labels leave free, in metres.
    void say(Label::Tone tone, Vec3 anchor, const QString& heading, const QString& detail = {}, float extent = 0) const;
    /// Adds the finding's time to a text about that moment, once the playhead has moved on.
    QString dated(const QString& text) const;
};

// The marks of each check. One that lacks an input adds nothing, and the finding gets the plain mark of any kind.

void markStaleMount(FaultScene& fault);
void markSpill(FaultScene& fault);
void markEarlyScan(FaultScene& fault);
void markReplayedSwap(FaultScene& fault);

void markBeamDirection(FaultScene& fault);
std::optional<Camera> cameraForBeam(const FaultSubject& fault);

void markWrongJumpKind(FaultScene& fault);
void markReplayedJump(FaultScene& fault);
void markSkippedJump(FaultScene& fault);
void markSwallowedSound(FaultScene& fault);
void markHardLanding(FaultScene& fault);
void markOverspeed(FaultScene& fault);

void markLateCollapse(FaultScene& fault);
void markCollapseSide(FaultScene& fault);
void markSkippedWreck(FaultScene& fault);
void markSurvivors(FaultScene& fault);
void markUnseenExplosion(FaultScene& fault);

} // namespace walkerscope::ui
