#include "inspector/model/scene/SceneBuilder.h"

#include "inspector/model/KindModel.h"
#include "inspector/model/scene/FigurePainter.h"
#include "inspector/model/scene/Ground.h"

namespace walkerscope::ui {
namespace {

class Builder {
public:
    Builder(const Session& session, MachineId machine, Scene& scene)
        : m_session(session), m_machine(machine), m_scene(scene)
    {
        for (const auto& [name, kind] : KindModels::all()) {
            if (kind.makePainter)
                m_painters.emplace(&kind, kind.makePainter(session, machine, scene)).first->second->addSurroundings();
        }
    }

    void addFrame(const Frame& frame)
    {
        for (const Entity& entity : frame.entities())
            addEntity(frame, entity);
        for (const auto& [name, kind] : KindModels::all()) {
            if (FigurePainter* painter = painterOf(kind))
                painter->addShared(frame);
        }
        if (const auto player = frame.state.get(fields::player::position); player && player->length() < 1e6F)
            addRange(m_scene, m_session, *player, "network.stream_range", "streaming range of " + frame.machine,
                     m_session.colourOf(m_machine));
    }

    /// Draws those of another frame's entities that would not hide in this machine's own.
    void addGhosts(const Frame& other, const QColor& colour, const QString& name)
    {
        const Frame* own = m_session.frame(m_machine);
        for (const Entity& entity : other.entities()) {
            const KindModel& kind = KindModels::of(entity.kind);
            FigurePainter* painter = painterOf(kind);
            const EntityInfo* info = m_session.recording().findEntity(entity.name);
            const Entity* twin = own && info ? own->entity(info->id) : nullptr;
            if (!painter || (twin && painter->coincide(entity, *twin)))
                continue;
            painter->addGhost(entity, colour);
            if (!info || info->id != m_session.entity())
                continue;
            // On the side that is away from its twin, whose own label is over its head.
            const Vec3 feet = stanceOf(entity, *m_scene.terrain).root.position;
            const bool higher = twin && feet.y > stanceOf(*twin, *m_scene.terrain).root.position.y + 4;
            m_scene.labels.push_back({higher ? feet + axisY * kind.size.labelHeight : feet,
                                      withStatus(name, kind.statusOf(entity.state)), 1,
                                      higher ? Label::Above : Label::Below, colour});
        }
    }

private:
    FigurePainter* painterOf(const KindModel& kind) const
    {
        const auto found = m_painters.find(&kind);
        return found == m_painters.end() ? nullptr : found->second.get();
    }

    void addEntity(const Frame& frame, const Entity& entity)
    {
        const KindModel& kind = KindModels::of(entity.kind);
        const auto [root, placed] = stanceOf(entity, *m_scene.terrain);
        const bool selected = entity.id == m_session.entity();
        FigurePainter* painter = painterOf(kind);
        const auto [anchor, status] =
            painter ? painter->addEntity(frame, entity) : FigurePainter::Caption{root.position};
        m_scene.targets.push_back({entity.id, root, kind.size.centre, kind.size.radii});
        if (selected)
            m_scene.addRing(root.position, kind.size.ringRadius, 1.5F, m_session.theme().accent, true);
        m_scene.labels.push_back({anchor,
                                  withStatus(qs(entity.name), placed ? status : withStatus("position unknown", status)),
                                  selected ? 4 : 3});
    }

    const Session& m_session;
    MachineId m_machine;
    Scene& m_scene;
    std::map<const KindModel*, std::unique_ptr<FigurePainter>> m_painters;
};

/// Where the camera looks, and so where the ground must be right.
struct CameraFocus {
    Vec3 root;
    float groundLevel = 0;
};

std::optional<CameraFocus> focusOf(const Session& session)
{
    const Camera& camera = session.view().camera;
    const auto rootOf = [&](const Entity& entity) { return stanceOf(entity, session.header().terrain).root.position; };
    const auto distance = [&](const Entity& entity) { return (rootOf(entity) - camera.target).length(); };
    std::vector<MachineId> machines = session.recording().machineOrder();
    machines.insert(machines.begin(), session.machine());
    for (const MachineId machine : machines) {
        const Frame* frame = session.frame(machine);
        if (!frame || frame->entities().empty())
            continue;
        const Entity* entity = camera.follows ? frame->entity(session.entity())
                                              : &*std::ranges::min_element(frame->entities(), {}, distance);
        if (entity)
            return CameraFocus{rootOf(*entity), groundLevelUnder(session, machine, *entity)};
    }
    return std::nullopt;
}

Vec3 anchorOf(const Session& session, const std::optional<CameraFocus>& focus)
{
    if (!focus || !session.view().camera.follows)
        return {};
    const auto& [root, groundLevel] = *focus;
    // It rises less than the entity, so that the ground stays in the picture.
    const float height = root.y - groundLevel - session.header().terrain.heightAt(root.x, root.z);
    return root - axisY * (0.4F * std::clamp(height, 0.0F, 20.0F));
}

} // namespace

Vec3 cameraAnchor(const Session& session)
{
    return anchorOf(session, focusOf(session));
}

Scene describeScene(const Session& session, MachineId machine, QSizeF size)
{
    const std::optional<CameraFocus> focus = focusOf(session);
    Scene scene{Projection(session.view().camera, anchorOf(session, focus), size), &session.theme(),
                &session.header().terrain, focus ? focus->groundLevel : 0};
    scene.projection.keepAbove(scene.groundUnder(scene.projection.eye()).y + 1.5F);
    Builder builder(session, machine, scene);
    if (const Frame* frame = session.frame(machine))
        builder.addFrame(*frame);
    if (session.view().mode == ViewMode::Ghosts) {
        for (const MachineId other : session.shownMachines()) {
            if (const Frame* frame = other == machine ? nullptr : session.frame(other))
                builder.addGhosts(*frame, session.colourOf(other), session.nameOf(other));
        }
    }
    if (const Frame* frame = session.frame(machine, Session::When::InOtherRun))
        builder.addGhosts(*frame, session.theme().accent, session.otherRun().label);
    if (!session.view().shows(layers::labels))
        scene.labels.clear();
    return scene;
}

} // namespace walkerscope::ui
