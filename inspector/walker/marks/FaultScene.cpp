#include "inspector/walker/marks/FaultScene.h"

#include "protocol/walker/Anatomy.h"

namespace walkerscope::ui {

std::optional<FaultSubject> FaultSubject::on(const Session& session, MachineId machine)
{
    const Recording& recording = session.recording();
    const analysis::Finding& finding = *session.focusedFinding();
    const EntityInfo* info = recording.findEntity(finding.entity);
    if (!info || !info->kind.empty())
        return std::nullopt;
    for (const MachineId holder : {machine, recording.server().value_or(machine)}) {
        const Frame* frame = session.frame(holder);
        if (const Entity* walker = frame ? copyIn(*frame, info->id) : nullptr) {
            const auto event = recording.event(finding.event);
            return FaultSubject{session,
                                finding,
                                machine,
                                *walker,
                                WalkerFigure(*walker, session.header()),
                                event ? event->values : Values()};
        }
    }
    return std::nullopt;
}

const Entity* FaultSubject::onServer() const
{
    const auto server = session.recording().server();
    const Frame* frame = server ? session.frame(*server) : nullptr;
    return frame ? copyIn(*frame, walker.id) : nullptr;
}

std::optional<int> FaultSubject::hardpoint() const
{
    for (int index = 0; index < hardpointCount; ++index) {
        if (std::ranges::count(finding.fields, fmt::format("loadout.mounted.{}", index)) > 0)
            return index;
    }
    const auto index = values.integer("hardpoint");
    return index && *index >= 0 && *index < hardpointCount ? std::optional(static_cast<int>(*index)) : std::nullopt;
}

std::optional<Vec3> FaultSubject::velocityThen() const
{
    const auto frame = session.recording().frameAt(machine, finding.tick, {.shapes = false, .only = walker.id});
    const Entity* then = frame ? frame->entity(walker.id) : nullptr;
    const auto velocity = then ? then->state.get(fields::body::velocity) : std::nullopt;
    return velocity && std::isfinite(velocity->length()) ? velocity : std::nullopt;
}

void FaultScene::say(Label::Tone tone, Vec3 anchor, const QString& heading, const QString& detail, float extent) const
{
    scene.addCallout(tone, anchor, walker.id, heading, detail);
    scene.labels.back().extent = extent;
}

QString FaultScene::dated(const QString& text) const
{
    return session.playhead() == finding.tick ? text : text + ", at " + session.timeOf(finding.tick);
}

} // namespace walkerscope::ui
