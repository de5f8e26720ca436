#include "inspector/model/scene/SceneBuilder.h"

#include "inspector/analysis/NumberText.h"
#include "inspector/model/scene/Ground.h"
#include "inspector/walker/figure/Effects.h"
#include "inspector/walker/figure/ShotLayers.h"
#include "inspector/walker/figure/Status.h"
#include "protocol/walker/Anatomy.h"
#include "recordings/store/Queries.h"

namespace walkerscope::ui {
namespace {

using analysis::figure;

/// How far back paths and marks reach.
constexpr int memorySeconds = 8;

std::vector<Event> recentEvents(const Session& session, MachineId machine)
{
    const Recording& recording = session.recording();
    const TickRange ticks{session.playhead() - memorySeconds * Tick{session.header().tickRate}, session.playhead()};
    std::vector<Event> events;
    const auto keep = [&](const Event& event) {
        constexpr std::array<std::string_view, 6> shown{"input",       "shield.hit",           "beam.tested",
                                                        "jump.played", "wreck.explosionShown", "wreck.detonated"};
        if (ticks.contains(event.tick) && std::ranges::count(shown, event.kind) > 0)
            events.push_back(event);
        return true;
    };
    std::ranges::for_each(recording.earlierEvents(), keep);
    for (const MachineId other : recording.machineOrder()) {
        if (other == machine || other == recording.server())
            forEachEvent(recording, other, ticks, Direction::Forward, keep);
    }
    return events;
}

class Builder {
public:
    Builder(const Session& session, MachineId machine, Scene& scene)
        : m_session(session), m_view(session.view()), m_header(session.header()), m_theme(session.theme()),
          m_machine(machine), m_scene(scene)
    {
    }

    void addDepots()
    {
        for (const Vec3 depot : m_header.depots) {
            const Vec3 ground = m_scene.groundUnder(depot);
            const auto addBox = [&](Vec3 centre, Vec3 size, const QColor& colour) {
                m_scene.add({Primitive::Box, {ground + centre}, size, colour});
            };
            const QColor steel = mixed(m_theme.armour, m_theme.ground, 0.5F);
            addBox({0, -0.4F, 0}, {7, 1.4F, 7}, mixed(steel, m_theme.ground, 0.4F));
            addBox({-2.6F, 3.5F, -2.6F}, {0.6F, 7, 0.6F}, steel);
            addBox({-0.4F, 6.8F, -2.6F}, {5, 0.5F, 0.6F}, steel);
            addBox({1.2F, 1.1F, 1}, {2.6F, 1.6F, 2}, steel);
            m_scene.labels.push_back({ground + axisY * 7.5F, "depot", -1});
            addRange(ground, "loadout.depot_range", "depot range", m_theme.muted);
        }
    }

    void addFrame(const Frame& frame)
    {
        m_recent = recentEvents(m_session, m_machine);
        for (const Entity& entity : frame.entities())
            addEntity(frame, entity);
        addShots(m_scene, m_session, frame, m_recent);
        if (const auto player = frame.state.get(fields::player::position); player && player->length() < 1e6F)
            addRange(*player, "network.stream_range", "streaming range of " + frame.machine,
                     m_session.colourOf(m_machine));
    }

    /// Draws those of another frame's entities that would not hide in this machine's own.
    void addGhosts(const Frame& other, const QColor& colour, const QString& name)
    {
        const Frame* own = m_session.frame(m_machine);
        for (const Entity& entity : other.entities()) {
            const WalkerFigure figure(entity, m_header);
            const EntityInfo* info = m_session.recording().findEntity(entity.name);
            const Entity* twin = own && info ? own->entity(info->id) : nullptr;
            if (twin && figure.coincidesWith(WalkerFigure(*twin, m_header)))
                continue;
            figure.addTo(m_scene, {withAlpha(colour, 0.3F), withAlpha(colour, 0.3F), colour, Shape::Veil});
            if (!info || info->id != m_session.entity())
                continue;
            // On the side that is away from its twin, whose own label is over its head.
            const Vec3 feet = figure.stance().root.position;
            const bool higher = twin && feet.y > WalkerFigure(*twin, m_header).stance().root.position.y + 4;
            m_scene.labels.push_back({higher ? feet + axisY * 10.3F : feet, joined(name, statusOf(entity.state)), 1,
                                      higher ? Label::Above : Label::Below, colour});
        }
    }

private:
    static QString joined(const QString& name, const QString& status)
    {
        return status.isEmpty() ? name : name + " · " + status;
    }

    const Event* lastRecent(std::string_view kind, EntityId entity, const std::string& machine) const
    {
        const auto found = std::find_if(m_recent.rbegin(), m_recent.rend(), [&](const Event& event) {
            return event.entity() == entity && event.kind == kind && event.id.machine == machine;
        });
        return found == m_recent.rend() ? nullptr : &*found;
    }

    void addRange(Vec3 centre, std::string_view key, const std::string& name, const QColor& colour)
    {
        const auto radius = m_header.tuningNumber(key);
        if (!radius || !m_view.shows(Layer::Ranges))
            return;
        m_scene.addRing(centre, *radius, 1.5F, colour, true);
        const Vec3 ahead = (m_scene.lens.target() - m_scene.lens.eye()).horizontal().normalised();
        m_scene.labels.push_back(
            {m_scene.groundUnder(centre + ahead * *radius), qformat("{} · {} m", name, figure(*radius)), -1});
    }

    void addEntity(const Frame& frame, const Entity& entity)
    {
        const State& state = entity.state;
        const WalkerFigure figure(entity, m_header);
        const Transform& root = figure.stance().root;
        const bool selected = entity.id == m_session.entity();
        const Highlight highlight = m_session.highlight().entity == entity.id ? m_session.highlight() : Highlight();
        const float burnt = state.orZero(fields::wreck::state) == WreckState::Exploded ? 0.7F : 0;
        figure.addTo(m_scene, {mixed(m_theme.armour, Qt::black, burnt),
                               mixed(m_session.colourOfTeam(entity.id), Qt::black, burnt), m_theme.accent, Shape::Solid,
                               highlight});
        addShadow(m_scene, figure.stance());
        m_scene.targets.push_back({entity.id, root});
        if (selected)
            m_scene.addRing(root.position, 4.4F, 1.5F, m_theme.accent, true);

        const bool bubble =
            m_view.shows(Layer::Shields) && addBubble(frame, entity, root, highlight.part == Highlight::Bubble);
        addFlight(frame, entity, figure, highlight.part == Highlight::Path);
        if (m_view.shows(Layer::Effects))
            addWreckEffects(m_scene, figure, entity, std::clamp(state.orZero(fields::wreck::time), 0.0F, 1e4F));
        if (m_view.shows(Layer::Collision))
            addCapsule(root);
        if (state.orZero(fields::wreck::state) != WreckState::Intact)
            addRange(root.position, "wreck.effect_range", "explosion of " + entity.name, m_theme.flame);

        QString status = figure.stance().placed ? statusOf(state) : joined("position unknown", statusOf(state));
        // A roll of a few degrees is easy to miss.
        if (selected && state.orZero(fields::wreck::state) == WreckState::Collapsing)
            status = joined(status, sideName(state.orZero(fields::wreck::side)));
        m_scene.labels.push_back({bubble ? root.position + axisY * 12.4F : figure.upperBody() * (axisY * 10.3F),
                                  joined(qs(entity.name), status), selected ? 4 : 3});
    }

    bool addBubble(const Frame& frame, const Entity& entity, const Transform& root, bool highlighted)
    {
        const State& state = entity.state;
        // A machine without a display has no bubble to show, but its shield filters all the same.
        const bool standing = state.orZero(fields::shield::percent) > 0 || state.orZero(fields::shield::points) > 0;
        const bool displays = frame.state.get(fields::machine::display).value_or(frame.role == Role::Client);
        if (!(displays ? state.get(fields::shield::bubble).value_or(standing) : standing))
            return false;
        float flash = state.orZero(fields::show::flash);
        if (const Event* hit = lastRecent("shield.hit", entity.id, frame.machine);
            hit && !state.knows(fields::show::flash.id) && hit->values.number("absorbed") > 0)
            flash = 1 - 2 * static_cast<float>(m_session.playhead() - hit->tick) / m_header.tickRate;
        const Vec3 direction = state.get(fields::shield::hitDirection).value_or(axisZ);
        const Bubble bubble{root * Transform{m_header.tuningVector("shield.centre").value_or(Vec3{0, 5, 0})},
                            m_header.tuningVector("shield.radii").value_or(Vec3{6, 7, 6.5F}),
                            withAlpha(m_theme.shield, highlighted                                           ? 1
                                                      : entity.id == m_session.entityOf(Instrument::Shield) ? 0.6F
                                                                                                            : 0.35F),
                            direction.isFinite() ? direction : axisZ, flash > 0 ? std::min(flash, 1.0F) : 0};
        if (m_scene.lens.maySee(bubble.place.position, bubble.radii.length()))
            m_scene.bubbles.push_back(bubble);
        return true;
    }

    void addCapsule(const Transform& root)
    {
        const QColor colour = withAlpha(m_theme.phase(JumpPhase::Damper), 0.3F);
        const float width = 2 * capsuleRadius;
        m_scene.add({Primitive::Cylinder,
                     root * Transform{axisY * (capsuleHeight / 2), Quat::about(axisX, 90)},
                     {width, width, capsuleHeight - width},
                     colour,
                     Shape::Veil});
        for (const float height : {capsuleRadius, capsuleHeight - capsuleRadius})
            m_scene.add(
                {Primitive::Sphere, root * Transform{axisY * height}, {width, width, width}, colour, Shape::Veil});
    }

    void addFlight(const Frame& frame, const Entity& entity, const WalkerFigure& figure, bool highlighted)
    {
        const State& state = entity.state;
        const Transform& root = figure.stance().root;
        const JumpPhase phase = state.orZero(fields::jump::phase);
        const Vec3 ground = m_scene.groundUnder(root.position);
        const float height = root.position.y - ground.y;
        const bool watched = entity.id == m_session.entityOf(Instrument::Jump);
        if (m_view.shows(Layer::Flames) &&
            state.get(fields::show::flames).value_or(phase == JumpPhase::Burn || phase == JumpPhase::Brake)) {
            const Vec3 thrust = root.rotation * (phase == JumpPhase::Burn ? Vec3{0, -0.92F, -0.39F} : -axisY);
            addFlames(m_scene, figure, thrust, phase == JumpPhase::Burn ? 6.5F : 5, m_session.playhead());
        }
        if (height > 1)
            m_scene.addDashedLine(root.position, ground, 1, m_theme.muted);
        if (const auto level = m_header.tuningNumber("jump.brake_height");
            level && watched && height > 2 && m_view.shows(Layer::BrakingLevel)) {
            m_scene.addRing(ground + axisY * *level, 6, 1.5F, m_theme.phase(JumpPhase::Brake), false);
            m_scene.labels.push_back(
                {ground + axisY * *level + m_scene.lens.right() * 8, qformat("{} m", analysis::figure(*level)), 0});
        }
        const bool landedLately = watched && lastRecent("jump.played", entity.id, frame.machine);
        if (m_view.shows(Layer::Paths) && figure.stance().placed && (phase != JumpPhase::Ground || landedLately))
            addPath(entity.id, highlighted ? 4.5F : 2.2F);
    }

    /// Back from the playhead to the start of the latest flight.
    void addPath(EntityId entity, float pixels)
    {
        const TickRange ticks{m_session.playhead() - memorySeconds * Tick{m_header.tickRate}, m_session.playhead()};
        std::optional<std::pair<Vec3, JumpPhase>> later;
        bool flown = false;
        const auto visit = [&](const Recording::ChunkPtr& chunk) {
            const analysis::EntitySlice slice(chunk, m_machine, entity);
            const auto& position = fields::body::position;
            for (int row = chunk->rowAt(ticks.last); row >= 0 && slice.tick(row) >= ticks.first; --row) {
                const auto phase = slice.get(fields::jump::phase, row);
                if (later && phase == later->second && row % 4 != 0)
                    continue;
                const Vec3 point{slice.get(position[0], row).value_or(NAN), slice.get(position[1], row).value_or(NAN),
                                 slice.get(position[2], row).value_or(NAN)};
                if (!phase || !(point.length() < 1e6F) || (flown && phase == JumpPhase::Ground))
                    return false;
                flown = phase != JumpPhase::Ground;
                if (later && flown)
                    m_scene.addLine(point, later->first, pixels, m_theme.phase(*phase));
                later = {point, *phase};
            }
            return true;
        };
        m_session.recording().walk(m_machine, {.ticks = ticks, .direction = Direction::Backward, .visit = visit});
    }

    const Session& m_session;
    const ViewState& m_view;
    const Header& m_header;
    const Theme& m_theme;
    MachineId m_machine;
    Scene& m_scene;
    std::vector<Event> m_recent;
};

/// Where the camera looks, and so where the ground must be right.
struct Focus {
    Vec3 root;
    float groundLevel = 0;
};

std::optional<Focus> focusOf(const Session& session)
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
            return Focus{rootOf(*entity), groundLevelUnder(session, machine, *entity)};
    }
    return std::nullopt;
}

Vec3 anchorOf(const Session& session, const std::optional<Focus>& focus)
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
    const std::optional<Focus> focus = focusOf(session);
    Scene scene{Projection(session.view().camera, anchorOf(session, focus), size), &session.theme(),
                &session.header().terrain, focus ? focus->groundLevel : 0};
    scene.lens.keepAbove(scene.groundUnder(scene.lens.eye()).y + 1.5F);
    Builder builder(session, machine, scene);
    builder.addDepots();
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
    if (!session.view().shows(Layer::Labels))
        scene.labels.clear();
    return scene;
}

} // namespace walkerscope::ui
