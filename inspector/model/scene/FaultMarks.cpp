#include "inspector/model/scene/FaultMarks.h"

#include "inspector/analysis/checks/Explanation.h"
#include "inspector/model/KindModel.h"
#include "inspector/model/text/FieldText.h"

namespace walkerscope::ui {
namespace {

constexpr Tick markedSeconds = 5;

/// Returns a heading with the first of the finding's values that is wrong at the playhead, and the server's value if it
/// differs. Without such a value, the heading is the finding's title.
std::pair<QString, QString> describeWrongValue(const Session& session, MachineId machine, EntityId entity)
{
    const Recording& recording = session.recording();
    const analysis::Finding& finding = *session.focusedFinding();
    for (const std::string& name : finding.fields) {
        const FieldInfo* field = recording.fields().find(name);
        if (!field || field->scope != FieldScope::Entity)
            continue;
        const Series series{machine, entity, recording.fieldFor(entity, *field).id};
        const auto own = recording.valueAt(series, session.playhead());
        if (!own || !session.fault()->isWrong(series, session.playhead()))
            continue;
        const auto server = recording.server();
        const auto right =
            server ? recording.valueAt({*server, entity, series.field}, session.playhead()) : std::nullopt;
        const FieldInfo& info = recording.fields()[series.field];
        const auto textOf = [&info](const Value& value) { return steadyTextOf(value, info) + unitSuffixOf(info); };
        return {qs(name) + " is " + textOf(*own),
                right && !identical(*own, *right) ? "The server has " + textOf(*right) : ""};
    }
    return {qs(analysis::titleOf(finding)), {}};
}

} // namespace

const analysis::Finding* markedFinding(const Session& session)
{
    const auto& finding = session.focusedFinding();
    const bool isMarked = finding && finding->severity != analysis::Severity::Note &&
                          TickRange{finding->tick, finding->tick + markedSeconds * session.header().tickRate}.contains(
                              session.playhead());
    return isMarked ? &*finding : nullptr;
}

bool isFaulty(const Session& session, MachineId machine)
{
    const analysis::Finding* finding = markedFinding(session);
    return finding && session.recording().findMachine(finding->machine) == machine;
}

bool isFaulty(const Session& session, MachineId machine, const std::string& entity)
{
    return isFaulty(session, machine) && session.focusedFinding()->entity == entity;
}

Camera cameraForFinding(const Session& session)
{
    const EntityInfo* entity = session.recording().findEntity(session.focusedFinding()->entity);
    if (entity && KindModels::of(entity->kind).cameraForFinding) {
        if (const auto camera = KindModels::of(entity->kind).cameraForFinding(session))
            return *camera;
    }
    const Camera& own = session.view().camera;
    return own.follows && !own.fills ? own : Camera{.yaw = own.yaw};
}

void addPlainFaultMark(Scene& scene, const Session& session, MachineId machine)
{
    if (!isFaulty(session, machine) || std::ranges::count(scene.labels, Label::Wrong, &Label::tone) > 0)
        return;
    const EntityInfo* entity = session.recording().findEntity(session.focusedFinding()->entity);
    const auto target = std::ranges::find(scene.targets, entity ? entity->id : noEntity, &Target::entity);
    if (target == scene.targets.end())
        return;
    const auto [heading, detail] = describeWrongValue(session, machine, target->entity);
    scene.addCallout(Label::Wrong, target->root * target->centre, target->entity, heading, detail);
}

} // namespace walkerscope::ui
