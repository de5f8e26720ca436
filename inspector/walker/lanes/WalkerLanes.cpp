#include "inspector/walker/lanes/WalkerLanes.h"

#include "inspector/walker/WalkerLooks.h"
#include "protocol/walker/Anatomy.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {

void paintLoadoutLane(LanePainter& painter, const Lane& lane, const QRectF& area)
{
    using Band = LanePainter::Band;
    const Theme& theme = Theme::current();
    painter.paintBands(
        {lane.machine, lane.entity, fields::loadout::word.id}, area, [&](const Stretch& stretch) -> Band {
            QStringList indices;
            for (int hardpoint = 0; hardpoint < hardpointCount && stretch.summary.isConstant(); ++hardpoint)
                indices.append(QString::number(slotOf(fromBits<std::int64_t>(stretch.summary.min), hardpoint)));
            return {indices.isEmpty() ? theme.accent : mixed(theme.raised, theme.accent, 0.14F), indices.join(' ')};
        });
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
        const Band swapping{mixed(theme.accent, theme.window, 0.4F),
                            qformat("swapping {}", hardpoints[hardpoint].name)};
        painter.paintBands(
            {lane.machine, lane.entity, fields::loadout::swapProgress[hardpoint].id}, area,
            [&](const Stretch& stretch) { return fromBits<float>(stretch.summary.max) > 0 ? swapping : Band(); });
    }
    painter.paintEvents(lane.machine, lane.entity, {walkerEvents.swapRefused, walkerEvents.loadoutRefused}, area,
                        theme.warning);
}

void paintShieldLane(LanePainter& painter, const Lane& lane, const QRectF& area)
{
    const Theme& theme = Theme::current();
    painter.paintLevel({lane.machine, lane.entity, fields::shield::percent.id}, area, 100,
                       mixed(walkerColours(theme).shield, theme.window, 0.55F));
    const bool onServer = painter.session().recording().machines()[lane.machine].role == Role::Server;
    painter.paintEvents(lane.machine, lane.entity, {onServer ? walkerEvents.shieldHit : walkerEvents.bubbleFlashed},
                        area, theme.text);
}

void paintJumpLane(LanePainter& painter, const Lane& lane, const QRectF& area)
{
    const Theme& theme = Theme::current();
    painter.paintNamedValues({lane.machine, lane.entity, fields::jump::phase.id}, area, true);
    painter.paintEvents(lane.machine, lane.entity, {walkerEvents.jumpPressed}, area, theme.text);
    painter.paintEvents(lane.machine, lane.entity, {walkerEvents.jumpRefused}, area, theme.warning);
}

void paintWreckLane(LanePainter& painter, const Lane& lane, const QRectF& area)
{
    painter.paintNamedValues({lane.machine, lane.entity, fields::wreck::state.id}, area, false);
}

QColor walkerBandColour(const Theme& theme, FieldId field, Bits value)
{
    if (field == fields::jump::phase.id)
        return phaseColour(theme, fromBits<JumpPhase>(value));
    if (field != fields::wreck::state.id || value == 0)
        return {};
    return value == toBits(WreckState::Collapsing) ? walkerColours(theme).wreck
                                                   : mixed(walkerColours(theme).wreck, theme.window, 0.6F);
}

} // namespace walkerscope::ui
