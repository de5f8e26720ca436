#pragma once

#include "protocol/model/Frame.h"
#include "protocol/model/Limits.h"
#include "protocol/model/ShapeTimeline.h"
#include "recordings/format/ByteIo.h"

#include <functional>
#include <set>

namespace walkerscope {

// A chunk's debug shapes: all that are drawn or shown in its ticks, so that it needs no chunk before it.

/// Follows one machine's frames, to know which shapes they show.
class ShapeTrack {
public:
    explicit ShapeTrack(int tickRate) : m_timeline(tickRate) {}

    /// Applies a frame. A lost frame may have erased any shape, so all shapes end at a gap.
    void follow(const Frame& frame, bool afterGap);
    /// Call before a chunk's first frame. Returns how many shapes it has ended because too many were shown at once.
    std::size_t beginChunk(Tick tick) { return m_timeline.keepWithin(limits::shownShapeBytes, tick); }
    const std::vector<ShownShape>& shapes() const { return m_timeline.all(); }

private:
    void endShapesOfRemovedEntities(const Frame& frame);

    ShapeTimeline m_timeline;
    std::set<EntityId> m_owners; ///< The entities that may have named shapes.
    bool m_begun = false;
    Tick m_missedBefore = 0; ///< Shapes from before this tick were missed, so they count as new when they are resent.
};

Bytes encodeShapes(const std::vector<ShownShape>& shapes);

/// Decides whether to decode a shape, given the ticks in which it is shown. They start at the frame that brought it.
using ShapeFilter = std::function<bool(TickRange)>;
/// Visits the wanted shapes in the order of drawing. Throws Damaged.
void decodeShapes(ByteView block, const ShapeFilter& wants, const std::function<void(DebugShape&&, TickRange)>& take);

} // namespace walkerscope
