#include "inspector/walker/figure/WalkerFigure.h"

#include "protocol/walker/Anatomy.h"

namespace walkerscope::ui {
namespace {

constexpr float boneLength = 2.25F;
constexpr float ankleHeight = 0.5F;

const std::vector<Part>& plainModule()
{
    static const std::vector<Part> parts{{Primitive::Box, {0, 0, 0.3F}, {0.9F, 0.9F, 1.8F}},
                                         {Primitive::Cylinder, {0, 0, 1.8F}, {0.4F, 0.4F, 1.4F}}};
    return parts;
}

Vec3 shoulderOf(const Hardpoint& arm)
{
    return {arm.position.x * 0.93F, 7.1F, 0};
}

QColor darker(const QColor& colour, float share)
{
    return mixed(colour, Qt::black, share);
}

} // namespace

WalkerFigure::WalkerFigure(const Entity& walker, const Header& header)
    : m_state(walker.state), m_header(header), m_stance(stanceOf(walker, header.terrain))
{
    using namespace fields;
    const Vec3 offset{amount(pose::offset[0]), amount(pose::offset[1]) + amount(rig::spring), amount(pose::offset[2])};
    const float sway = 2 * amount(rig::gait) * std::sin(radians(360 * amount(rig::stride)));
    m_pelvis = {axisY * hipHeight + offset,
                Quat::about(axisX, amount(pose::pitch)) * Quat::about(axisZ, sway - amount(pose::roll))};
    m_upper = m_stance.root * m_pelvis * Transform{{}, Quat::about(axisX, 14 * amount(rig::slump))} *
              Transform{axisY * -hipHeight};
}

float WalkerFigure::amount(Field<float> field) const
{
    const float value = m_state.orZero(field);
    return std::abs(value) < 1e4F ? value : 0;
}

int WalkerFigure::moduleIndex(int hardpoint) const
{
    return m_state.get(fields::loadout::mounted[hardpoint])
        .value_or(slotOf(m_state.orZero(fields::loadout::word), hardpoint));
}

bool WalkerFigure::coincidesWith(const WalkerFigure& other) const
{
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
        const Vec3 position = hardpoints[hardpoint].position;
        if (moduleIndex(hardpoint) != other.moduleIndex(hardpoint) ||
            (m_upper * position - other.m_upper * position).length() > 0.05F)
            return false;
    }
    return true;
}

void WalkerFigure::addTo(Scene& scene, const FigureStyle& style) const
{
    if (!scene.projection.maySee(m_stance.root * torsoCentre, capsuleHeight * 1.5F))
        return;
    addTorso(scene, style);
    addLeg(scene, style, -1);
    addLeg(scene, style, 1);
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint)
        addHardpoint(scene, style, hardpoint);
}

void WalkerFigure::addTorso(Scene& scene, const FigureStyle& style) const
{
    const auto add = [&](Primitive primitive, Vec3 centre, Vec3 size, const QColor& colour, float pitch = 0) {
        scene.add({primitive, m_upper * Transform{centre, Quat::about(axisX, pitch)}, size, colour, style.finish});
    };
    const QColor joint = darker(style.armour, 0.45F);
    const QColor hull = style.marked.torso ? style.marked.colour : style.team;
    QColor nozzles = style.marked.nozzles ? style.marked.colour : joint;
    if (style.highlighted.part == WalkerPart::Nozzles)
        nozzles = style.highlight;
    const bool alive = m_state.orZero(fields::wreck::state) == WreckState::Intact;
    scene.add({Primitive::Box, m_stance.root * m_pelvis, {2.1F, 1.0F, 1.5F}, style.armour, style.finish});
    add(Primitive::Cylinder, {0, 5.1F, 0}, {1.5F, 1.5F, 0.8F}, joint, 90);
    add(Primitive::Box, {0, 6.65F, -0.1F}, {3.5F, 2.5F, 2.6F}, hull);
    add(Primitive::Box, {0, 6.45F, 1.35F}, {2.1F, 1.7F, 1.3F}, hull, 14);
    QColor canopy = style.team;
    if (style.finish == Shape::Solid)
        canopy = mixed(darker(style.team, 0.8F), walkerColours(*scene.theme).shield, alive ? 0.45F : 0);
    add(Primitive::Box, {0, 6.62F, 1.92F}, {1.7F, 0.55F, 0.3F}, canopy, -8);
    add(Primitive::Box, {0, 8.0F, -0.2F}, {1.3F, 0.3F, 1.6F}, joint);
    for (const float side : {-1.0F, 1.0F}) {
        add(Primitive::Cylinder, {side * 1.15F, 5.55F, -1.55F}, {0.8F, 0.8F, 1.3F}, nozzles, 90);
        add(Primitive::Box, {side * 2.2F, 7.25F, -0.05F}, {1.2F, 1.1F, 1.7F}, style.armour);
    }
}

void WalkerFigure::addLeg(Scene& scene, const FigureStyle& style, float side) const
{
    using namespace fields;
    const float cycle = radians(360 * amount(rig::stride) + (side > 0 ? 180.0F : 0.0F));
    const float gait = amount(rig::gait);
    const float tuck = 0.7F * std::clamp(amount(body::height) / 2, 0.0F, 1.0F) * (1 - amount(rig::stretch));
    const float jerk = side * m_state.orZero(wreck::side) > 0 ? amount(rig::kneeJerk) : 0;
    const Vec3 hip = m_pelvis * Vec3{side * 1.35F, 0, 0};
    const Vec3 ankle{side * 1.5F,
                     ankleHeight + tuck + 0.9F * gait * std::max(0.0F, -std::sin(cycle)) - 0.4F * amount(rig::stretch),
                     1.7F * gait * std::cos(cycle) - 0.2F - 0.5F * tuck};

    // The knee lies where two bones of equal length meet, forward and a little outward.
    const Vec3 along = (ankle - hip).normalised(-axisY);
    const float half = std::min((ankle - hip).length() / 2, boneLength);
    const Vec3 pole{side * (0.12F + 1.1F * jerk), 0.3F, 1};
    const Vec3 knee = lerp(hip, ankle, 0.5F) +
                      (pole - along * pole.dot(along)).normalised() * std::sqrt(boneLength * boneLength - half * half);

    const bool failing = m_state.orZero(wreck::side) == 0 || side * m_state.orZero(wreck::side) > 0;
    QColor armour = style.marked.legs[side > 0 ? 1 : 0] ? style.marked.colour : style.armour;
    if (style.highlighted.part == WalkerPart::Legs && failing)
        armour = style.highlight;
    const auto add = [&](Primitive primitive, const Transform& transform, Vec3 size, const QColor& colour) {
        scene.add({primitive, m_stance.root * transform, size, colour, style.finish});
    };
    const auto addBone = [&](Vec3 upper, Vec3 lower, float width, float depth) {
        add(Primitive::Box, {lerp(upper, lower, 0.5F), Quat::between(axisY, (upper - lower).normalised(axisY))},
            {width, (upper - lower).length(), depth}, armour);
    };
    addBone(hip, knee, 1.0F, 1.25F);
    addBone(knee, ankle, 0.8F, 0.95F);
    for (const Vec3 joint : {hip, knee})
        add(Primitive::Cylinder, {joint, Quat::about(axisY, 90)}, {1.2F, 1.2F, 1.15F}, darker(armour, 0.45F));
    add(Primitive::Box, {ankle + Vec3{0, -0.25F, 0.35F}, Quat::about(axisX, 25 * tuck)}, {1.3F, 0.5F, 2.4F},
        darker(armour, 0.15F));
}

Transform WalkerFigure::shoulder(const Hardpoint& site) const
{
    return m_upper * Transform{shoulderOf(site), Quat::about(axisX, 50 * amount(fields::rig::armHang))};
}

Transform WalkerFigure::mount(int hardpoint) const
{
    const Hardpoint& site = hardpoints[hardpoint];
    return site.moduleClass == ModuleClass::Arm ? shoulder(site) * Transform{site.position - shoulderOf(site)}
                                                : m_upper * Transform{site.position};
}

void WalkerFigure::addModule(Scene& scene, int hardpoint, int index, const Transform& at, const QColor& colour,
                             Shape::Finish finish, float scale) const
{
    const Hardpoint& site = hardpoints[hardpoint];
    const Module* module = m_header.module(hardpoint, index);
    if (index == 0 || (!module && !m_header.modules.empty()))
        return;
    const std::vector<Part>* own = nullptr;
    if (module)
        own = site.left ? &module->leftShape : &module->rightShape;
    const Transform frame = site.moduleClass == ModuleClass::Back && (!own || own->empty())
                                ? at * Transform{{}, Quat::about(axisX, -90)}
                                : at;
    for (const Part& part : own && !own->empty() ? *own : plainModule())
        scene.add({part.primitive, frame * Transform{part.centre}, part.size * scale, colour, finish});
}

void WalkerFigure::addHardpoint(Scene& scene, const FigureStyle& style, int hardpoint) const
{
    const Hardpoint& site = hardpoints[hardpoint];
    const bool isHovered = style.highlighted.part == WalkerPart::Hardpoint && style.highlighted.index == hardpoint;
    const bool lit = isHovered || style.marked.hardpoints[hardpoint];
    QColor armour = mixed(style.armour, Qt::white, 0.12F);
    if (lit)
        armour = isHovered ? style.highlight : style.marked.colour;
    const auto addStrut = [&](const Transform& transform, Vec3 size, float shade) {
        scene.add({Primitive::Box, transform, size, lit ? armour : darker(style.armour, shade), style.finish});
    };
    const Transform at = mount(hardpoint);
    if (site.moduleClass == ModuleClass::Arm) {
        const Vec3 reach = site.position - shoulderOf(site);
        addStrut(shoulder(site) * Transform{reach / 2, Quat::between(axisY, -reach.normalised())},
                 {0.6F, reach.length(), 0.7F}, 0.3F);
    } else if (site.moduleClass == ModuleClass::Shoulder) {
        addStrut(at * Transform{axisY * -0.6F}, {0.6F, 0.5F, 0.8F}, 0.45F);
    }
    addModule(scene, hardpoint, moduleIndex(hardpoint), at, armour, style.finish);
    // The incoming module is drawn as a blueprint.
    if (const float progress = amount(fields::loadout::swapProgress[hardpoint]);
        progress > 0 && style.finish == Shape::Solid)
        addModule(scene, hardpoint, m_state.orZero(fields::loadout::pending[hardpoint]), at,
                  withAlpha(lit ? armour : style.highlight, 0.45F + 0.5F * std::min(progress, 1.0F)), Shape::Veil,
                  1.08F);
}

} // namespace walkerscope::ui
