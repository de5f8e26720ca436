#include "inspector/walker/figure/WalkerModel.h"

#include "inspector/analysis/evidence/EntitySlice.h"
#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/scene/ModelLibrary.h"
#include "inspector/walker/figure/Effects.h"
#include "inspector/walker/figure/ShotLayers.h"
#include "inspector/walker/figure/Status.h"
#include "inspector/walker/marks/WalkerMarks.h"
#include "protocol/model/Axes.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/walker/Anatomy.h"
#include "protocol/walker/WalkerEvents.h"
#include "recordings/store/Queries.h"

namespace walkerscope::ui {
namespace {

constexpr float labelHeight = 11.3F;
/// How far back paths and marks reach.
constexpr int memorySeconds = 8;

std::vector<Event> recentEvents(const Session& session, MachineId machine)
{
    const Recording& recording = session.recording();
    const TickRange ticks{session.playhead() - memorySeconds * Tick{session.header().tickRate}, session.playhead()};
    std::vector<Event> events;
    const auto isShown = [](const std::string& kind) {
        static constexpr std::array shown{
            commonEvents.input,      walkerEvents.shieldHit,           walkerEvents.beamTested,
            walkerEvents.jumpPlayed, walkerEvents.wreckExplosionShown, walkerEvents.wreckDetonated};
        return std::ranges::count(shown, kind, &EventKind::name) > 0;
    };
    // A game may have thousands of other events in these seconds, which would not fit in the reader's cache.
    const auto anyIsShown = [&](const std::vector<ExtraColumn>& columns) {
        return std::ranges::any_of(columns, isShown, &ExtraColumn::name);
    };
    const auto keep = [&](const std::vector<Event>& some) {
        std::ranges::copy_if(some, std::back_inserter(events),
                             [&](const Event& event) { return ticks.contains(event.tick) && isShown(event.kind); });
    };
    keep(recording.earlierEvents());
    if (!anyIsShown(recording.index().extras))
        return events;
    const Recording::Walk walk{
        .ticks = ticks,
        .choose = [&](const Node& summary) { return anyIsShown(summary.directory().extras) ? ~RowMask{0} : 0; },
        .wants = [](const NodeRef& node) { return node.eventCount > 0; },
        .visit =
            [&](const Recording::ChunkPtr& chunk) {
                if (anyIsShown(chunk->directory().extras))
                    keep(chunk->events());
                return true;
            }};
    for (const MachineId other : recording.machineOrder()) {
        if (other == machine || other == recording.server())
            recording.walk(other, walk);
    }
    return events;
}

class WalkerPainter : public FigurePainter {
public:
    WalkerPainter(const Session& session, MachineId machine, Scene& scene)
        : m_session(session), m_view(session.view()), m_header(session.header()), m_theme(Theme::current()),
          m_machine(machine), m_scene(scene),
          m_recent(session.frame(machine) ? recentEvents(session, machine) : std::vector<Event>()),
          m_marked(addWalkerMarks(scene, session, machine))
    {
    }

    void addSurroundings() override
    {
        for (const Vec3 depot : m_header.depots) {
            const Vec3 ground = m_scene.groundUnder(depot);
            const auto addBox = [&](Vec3 centre, Vec3 size, const QColor& colour) {
                m_scene.add({Primitive::Box, {ground + centre}, size, colour});
            };
            const QColor steel = mixed(m_theme.metal, m_theme.ground, 0.5F);
            addBox({0, -0.4F, 0}, {7, 1.4F, 7}, mixed(steel, m_theme.ground, 0.4F));
            addBox({-2.6F, 3.5F, -2.6F}, {0.6F, 7, 0.6F}, steel);
            addBox({-0.4F, 6.8F, -2.6F}, {5, 0.5F, 0.6F}, steel);
            addBox({1.2F, 1.1F, 1}, {2.6F, 1.6F, 2}, steel);
            m_scene.labels.push_back({ground + axisY * 7.5F, "depot", -1});
            addRange(m_scene, m_session, ground, "loadout.depot_range", "depot range", m_theme.muted);
        }
    }

    Caption addEntity(const Frame& frame, const Entity& entity) override
    {
        const State& state = entity.state;
        const WalkerFigure figure(entity, m_header);
        const Transform& root = figure.stance().root;
        const bool selected = entity.id == m_session.entity();
        const Highlight highlight = m_session.highlight().entity == entity.id ? m_session.highlight() : Highlight();
        const float burnt = state.orZero(fields::wreck::state) == WreckState::Exploded ? 0.7F : 0;
        const MarkedParts marked = entity.id == m_marked.walker ? m_marked : MarkedParts();
        // A walker with marked parts loses its team's colour, which could be taken for a mark.
        const QColor team =
            marked.colour.isValid() ? mixed(m_theme.metal, Qt::black, 0.15F) : m_session.colours().ofEntity(entity.id);
        const MeshModelPtr model = m_session.models().find(entity.kind);
        if (model)
            m_scene.add(PlacedModel{.model = model, .transform = figure.upperBody(), .shade = 1 - burnt});
        else
            figure.addTo(m_scene, {mixed(m_theme.metal, Qt::black, burnt), mixed(team, Qt::black, burnt),
                                   m_theme.accent, Shape::Solid, highlight, marked});
        addShadow(m_scene, figure.stance());
        addHoveredHit(highlight, root);

        const bool bubble =
            m_view.shows(layers::shields) && addBubble(frame, entity, root, highlight.part == WalkerPart::Bubble);
        addFlight(frame, entity, figure, highlight.part == WalkerPart::Path);
        if (m_view.shows(layers::effects))
            addWreckEffects(m_scene, figure, entity, std::clamp(state.orZero(fields::wreck::time), 0.0F, 1e4F));
        if (m_view.shows(layers::collision))
            addCapsule(root);
        if (state.orZero(fields::wreck::state) != WreckState::Intact)
            addRange(m_scene, m_session, root.position, "wreck.effect_range", "explosion of " + entity.name,
                     walkerColours(m_theme).flame);

        QString status = statusOf(state);
        // A roll of a few degrees is easy to miss.
        if (selected && state.orZero(fields::wreck::state) == WreckState::Collapsing)
            status = withStatus(status, sideName(state.orZero(fields::wreck::side)));
        const float top = model ? model->high.y + 0.3F : labelHeight;
        return {bubble ? root.position + axisY * std::max(top, 12.4F) : figure.upperBody() * (axisY * top), status};
    }

    void addShared(const Frame& frame) override { addShots(m_scene, m_session, frame, m_recent); }

    void addGhost(const Entity& entity, const QColor& colour) override
    {
        const WalkerFigure figure(entity, m_header);
        const QColor clear = withAlpha(colour, 0.3F);
        if (const MeshModelPtr model = m_session.models().find(entity.kind))
            m_scene.add(PlacedModel{model, figure.upperBody(), clear});
        else
            figure.addTo(m_scene, {clear, clear, colour, Shape::Veil});
    }

    bool coincide(const Entity& a, const Entity& b) const override
    {
        return WalkerFigure(a, m_header).coincidesWith(WalkerFigure(b, m_header));
    }

private:
    const Event* lastRecent(const EventKind& kind, EntityId entity, const std::string& machine) const
    {
        const auto found = std::find_if(m_recent.rbegin(), m_recent.rend(), [&](const Event& event) {
            return event.entity == entity && event.kind == kind && event.id.machine == machine;
        });
        return found == m_recent.rend() ? nullptr : &*found;
    }

    void addHoveredHit(const Highlight& hit, const Transform& root)
    {
        constexpr float farthest = 1e6F;
        if (!hit.point || !(hit.point->length() < farthest))
            return;
        m_scene.addDot(root * *hit.point, 14, m_theme.accent);
        if (hit.lineStart && hit.lineStart->length() < farthest)
            m_scene.addLine(root * *hit.lineStart, root * *hit.point, 4, m_theme.accent);
    }

    bool addBubble(const Frame& frame, const Entity& entity, const Transform& root, bool highlighted)
    {
        const State& state = entity.state;
        // A machine without a display shows no bubble, but its shield still absorbs damage.
        const bool standing = state.orZero(fields::shield::percent) > 0 || state.orZero(fields::shield::points) > 0;
        const bool displays = frame.state.get(fields::machine::display).value_or(frame.role == Role::Client);
        if (!(displays ? state.get(fields::shield::bubble).value_or(standing) : standing))
            return false;
        float flash = state.orZero(fields::show::flash);
        if (const Event* hit = lastRecent(walkerEvents.shieldHit, entity.id, frame.machine);
            hit && !state.knows(fields::show::flash.id) && hit->values.number(walkerEvents.shieldHit["absorbed"]) > 0)
            flash = 1 - 2 * static_cast<float>(m_session.playhead() - hit->tick) / m_header.tickRate;
        const Vec3 direction = state.get(fields::shield::hitDirection).value_or(axisZ);
        const bool isInTheWay = entity.id == m_marked.walker && !m_marked.isAboutShield && !highlighted;
        float alpha = 0.35F;
        if (highlighted)
            alpha = 1;
        else if (isInTheWay)
            alpha = 0.2F;
        else if (entity.id == m_session.entityOf(instruments::shield))
            alpha = 0.6F;
        const Bubble bubble{root * Transform{m_header.tuningVector("shield.centre").value_or(Vec3{0, 5, 0})},
                            m_header.tuningVector("shield.radii").value_or(Vec3{6, 7, 6.5F}),
                            withAlpha(walkerColours(m_theme).shield, alpha), direction.isFinite() ? direction : axisZ,
                            flash > 0 ? std::min(flash, 1.0F) : 0};
        if (!displays) {
            if (!isInTheWay)
                addShieldOutline(bubble);
            return !isInTheWay;
        }
        if (m_scene.projection.maySee(bubble.place.position, bubble.radii.length()))
            m_scene.bubbles.push_back(bubble);
        addFlash(m_scene, bubble);
        return true;
    }

    /// Adds our overlay for a shield that the machine has and does not show, with an arrow for a hit.
    void addShieldOutline(const Bubble& bubble)
    {
        const QColor colour = mixed(m_theme.horizon, withAlpha(bubble.colour, 1), 0.4F + 0.6F * bubble.colour.alphaF());
        m_scene.addWireEllipsoid(bubble.place, bubble.radii, 1.3F, colour);
        const Vec3 toward = bubble.flashDirection.normalised();
        const Vec3 spot = toward / (toward / bubble.radii).length();
        if (bubble.flash > 0)
            m_scene.addArrow(bubble.place * (spot + toward * 4), bubble.place * spot, 2.5F, colour);
    }

    /// Adds arrows from where the hips were down to where the dip has taken them.
    void addDip(const State& state, const Transform& root)
    {
        const float depth = std::clamp(-state.orZero(fields::rig::spring), 0.0F, hipHeight);
        const QColor colour = phaseColour(m_theme, JumpPhase::Dip);
        m_scene.addRing(root * (axisY * hipHeight), 4, 1.2F, colour, false);
        for (const float side : {-4.0F, 4.0F}) {
            const Vec3 before = root * (axisY * hipHeight) + m_scene.projection.right() * side;
            m_scene.addArrow(before, before - axisY * depth, 3, colour);
        }
    }

    void addCapsule(const Transform& root)
    {
        const QColor colour = withAlpha(phaseColour(m_theme, JumpPhase::Damper), 0.3F);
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
        const bool watched = entity.id == m_session.entityOf(instruments::jump);
        const bool thrusts = phase == JumpPhase::Burn || phase == JumpPhase::Brake;
        const bool flames = state.get(fields::show::flames)
                                .value_or(thrusts && frame.state.get(fields::machine::display).value_or(true));
        if (m_view.shows(layers::flames) && (thrusts || flames)) {
            const Vec3 thrust = root.rotation * (phase == JumpPhase::Burn ? Vec3{0, -0.92F, -0.39F} : -axisY);
            if (flames) {
                addFlames(m_scene, figure, thrust, phase == JumpPhase::Burn ? 6.5F : 5, m_session.playhead());
            } else {
                // The machine shows no flames, so our overlay shows its thrust.
                for (const float side : {-1.0F, 1.0F})
                    m_scene.addArrow(figure.nozzle(side), figure.nozzle(side) + thrust * 4, 2,
                                     phaseColour(m_theme, phase));
            }
        }
        if (phase == JumpPhase::Dip && m_view.shows(layers::paths))
            addDip(state, root);
        if (height > 1)
            m_scene.addDashedLine(root.position, ground, 1, m_theme.muted);
        if (const auto level = m_header.tuningNumber("jump.brake_height");
            level && watched && height > 2 && m_view.shows(layers::brakingLevel)) {
            m_scene.addRing(ground + axisY * *level, 6, 1.5F, phaseColour(m_theme, JumpPhase::Brake), false);
            m_scene.labels.push_back({ground + axisY * *level + m_scene.projection.right() * 6,
                                      qformat("brakes below {} m", analysis::formatNumber(*level)), 0});
        }
        const bool landedLately = watched && lastRecent(walkerEvents.jumpPlayed, entity.id, frame.machine);
        if (m_view.shows(layers::paths) && figure.stance().placed && (phase != JumpPhase::Ground || landedLately))
            addPath(entity.id, highlighted ? 4.5F : 2.2F);
    }

    /// Adds the flight path, from the playhead back to the start of the latest flight.
    void addPath(EntityId entity, float pixels)
    {
        const TickRange ticks{m_session.playhead() - memorySeconds * Tick{m_header.tickRate}, m_session.playhead()};
        std::optional<std::pair<Vec3, JumpPhase>> later;
        bool flown = false;
        const Axes axes(m_header);
        const auto visit = [&](const Recording::ChunkPtr& chunk) {
            const analysis::EntitySlice slice(chunk, m_machine, entity);
            for (int row = chunk->rowAt(ticks.last); row >= 0 && slice.tick(row) >= ticks.first; --row) {
                const auto phase = slice.get(fields::jump::phase, row);
                if (later && phase == later->second && row % 4 != 0)
                    continue;
                const auto point = slice.get(fields::body::position, row);
                if (!phase || !point || !(point->length() < 1e6F) || (flown && phase == JumpPhase::Ground))
                    return false;
                flown = phase != JumpPhase::Ground;
                if (later && flown)
                    m_scene.addLine(axes.place(*point), axes.place(later->first), pixels, phaseColour(m_theme, *phase));
                later = {*point, *phase};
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
    MarkedParts m_marked;
};

std::string instrumentFor(std::string_view name)
{
    static const std::pair<std::string_view, const char*> topics[] = {
        {"loadout", instruments::loadout},     {"swap", instruments::loadout},      {"module", instruments::loadout},
        {"mounts", instruments::loadout},      {"weapon", instruments::loadout},    {"shield", instruments::shield},
        {"beam", instruments::shield},         {"jump", instruments::jump},         {"brake", instruments::jump},
        {"hard-landing", instruments::jump},   {"collapse", instruments::collapse}, {"wreck", instruments::collapse},
        {"explosion", instruments::collapse},  {"crew", instruments::collapse},     {"overspeed", instruments::loadout},
        {"sound-swallowed", instruments::jump}};
    const auto* topic = std::ranges::find_if(topics, [name](const auto& at) { return name.starts_with(at.first); });
    return topic == std::end(topics) ? "" : topic->second;
}

} // namespace

KindModel walkerModel()
{
    return {.makePainter = [](const Session& session, MachineId machine,
                              Scene& scene) { return std::make_unique<WalkerPainter>(session, machine, scene); },
            // The modules on the shoulders and the back rise above the capsule.
            .size = {axisY * (capsuleHeight * 0.58F),
                     {capsuleRadius * 1.4F, capsuleHeight * 0.66F, capsuleRadius * 1.3F},
                     labelHeight,
                     4.4F},
            .statusOf = statusOf,
            .isOnGround = [](const State& state) { return state.get(fields::jump::phase) == JumpPhase::Ground; },
            .instrumentFor = instrumentFor,
            .cameraForFinding = cameraForWalkerFinding};
}

} // namespace walkerscope::ui
