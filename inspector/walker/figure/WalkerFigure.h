#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/scene/FigurePainter.h"
#include "inspector/model/scene/Scene.h"
#include "inspector/walker/WalkerLooks.h"

namespace walkerscope::ui {

struct FigureStyle {
    QColor armour;
    QColor team;
    QColor highlight;
    Shape::Finish finish = Shape::Solid;
    Highlight highlighted;
};

/// A walker built from primitives, posed by its recorded fields.
class WalkerFigure {
public:
    WalkerFigure(const Entity& walker, const Header& header);

    const Stance& stance() const { return m_stance; }
    /// The frame in which the hardpoints lie: the root's, moved with pelvis and torso.
    const Transform& upperBody() const { return m_upper; }
    /// Where a nozzle ends: side is -1 or 1.
    Vec3 nozzle(float side) const { return m_upper * Vec3{side * 1.15F, 4.9F, -1.55F}; }
    /// Whether the two would be drawn in the same place and pose.
    bool coincidesWith(const WalkerFigure& other) const;

    void addTo(Scene& scene, const FigureStyle& style) const;

private:
    void addTorso(Scene& scene, const FigureStyle& style) const;
    void addLeg(Scene& scene, const FigureStyle& style, float side) const;
    void addHardpoint(Scene& scene, const FigureStyle& style, int hardpoint) const;
    /// A float field, or 0 where it is unknown or not finite.
    float amount(Field<float> field) const;
    int moduleIndex(int hardpoint) const;

    const State& m_state;
    const Header& m_header;
    Stance m_stance;
    Transform m_pelvis; ///< In the root's frame.
    Transform m_upper;
};

} // namespace walkerscope::ui
