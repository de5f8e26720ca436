#pragma once

#include "protocol/model/DebugShape.h"

#include <map>
#include <memory>

namespace walkerscope {

struct ShownShape {
    std::shared_ptr<const DebugShape> shape;
    TickRange ticks; ///< Empty for an erasure, and for one that was replaced in its own tick.
};

/// Works out, from one machine's drawings in order, how long each is shown.
class ShapeTimeline {
public:
    explicit ShapeTimeline(int tickRate) : m_tickRate(tickRate) {}

    /// `now` is later than the shape's own tick where it is only told again.
    void draw(DebugShape shape, Tick now);
    /// Ends the entity's named shapes.
    void endNamed(EntityId entity, Tick now);
    void endAll(Tick now);

    /// Forgets those that are over, and ends the oldest until the rest take no more than so many bytes. Returns how
    /// many it has ended.
    std::size_t keepWithin(std::size_t bytes, Tick now);

    /// In the order of drawing.
    const std::vector<ShownShape>& all() const { return m_shapes; }

private:
    void forgetBefore(Tick tick);
    void end(std::size_t place, Tick now)
    {
        m_shapes[place].ticks.last = std::min(m_shapes[place].ticks.last, now - 1);
    }

    int m_tickRate;
    std::vector<ShownShape> m_shapes;
    std::map<std::pair<EntityId, std::string>, std::size_t> m_named; ///< Places in m_shapes.
};

} // namespace walkerscope
