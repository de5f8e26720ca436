#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/scene/FigurePainter.h"
#include "inspector/model/scene/Scene.h"
#include "inspector/walker/WalkerLooks.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::ui {

/// The parts of a walker that a finding is about.
struct MarkedParts {
    EntityId walker = noEntity;
    QColor colour{};
    std::array<bool, hardpointCount> hardpoints{};
    std::array<bool, 2> legs{}; ///< Left and right.
    bool nozzles = false;
    bool torso = false;
    bool isAboutShield = false; ///< Otherwise the bubble is drawn faintly, so that it hides no mark.
};

struct FigureStyle {
    QColor armour;
    QColor team;
    QColor highlight;
    Shape::Finish finish = Shape::Solid;
    Highlight highlighted;
    MarkedParts marked{};
};

/// A walker built from primitives, posed by its recorded fields.
class WalkerFigure {
public:
    WalkerFigure(const Entity& walker, const Header& header);

    const Stance& stance() const { return m_stance; }
    /// Returns the frame of the hardpoints: the root's frame, moved with the pelvis and torso.
    const Transform& upperBody() const { return m_upper; }
    /// Returns the position of a nozzle's tip. `side` is -1 or 1.
    Vec3 nozzle(float side) const { return m_upper * Vec3{side * 1.15F, 4.9F, -1.55F}; }
    /// Returns whether both figures would be drawn at the same position and in the same pose.
    bool coincidesWith(const WalkerFigure& other) const;

    /// Returns the frame in which a hardpoint's module lies.
    Transform mount(int hardpoint) const;
    void addTo(Scene& scene, const FigureStyle& style) const;
    /// Adds the module with that index in the hardpoint's class, if there is one.
    void addModule(Scene& scene, int hardpoint, int index, const Transform& at, const QColor& colour,
                   Shape::Finish finish, float scale = 1) const;

private:
    void addTorso(Scene& scene, const FigureStyle& style) const;
    void addLeg(Scene& scene, const FigureStyle& style, float side) const;
    void addHardpoint(Scene& scene, const FigureStyle& style, int hardpoint) const;
    /// Returns the frame of an arm's shoulder joint.
    Transform shoulder(const Hardpoint& site) const;
    /// Returns a float field's value, or 0 if it is unknown or not finite.
    float amount(Field<float> field) const;
    int moduleIndex(int hardpoint) const;

    const State& m_state;
    const Header& m_header;
    Stance m_stance;
    Transform m_pelvis; ///< In the root's frame.
    Transform m_upper;
};

} // namespace walkerscope::ui
