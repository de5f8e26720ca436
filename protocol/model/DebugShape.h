#pragma once

#include "protocol/base/EntityId.h"
#include "protocol/base/Tick.h"
#include "protocol/model/Value.h"

namespace walkerscope {

enum class Draw : std::uint16_t { Point, Text, Line, Arrow, Sphere, Cylinder, Cone, Box, Ellipsoid, Erase };
inline constexpr std::array drawNames{"point",    "text", "line", "arrow",     "sphere",
                                      "cylinder", "cone", "box",  "ellipsoid", "erase"};

/// What a game draws to show its thinking. A named one holds until it is drawn again or erased, or its entity goes.
struct DebugShape {
    static constexpr std::uint32_t usualMilliseconds = 100;

    Draw draw = Draw::Point;
    EntityId entity = noEntity;
    std::string name{}; ///< Each entity has names of its own.
    Vec3 at{};
    Vec3 to{};        ///< Of a line, arrow, cylinder or cone.
    float radius = 0; ///< Of a sphere, cylinder or cone.
    Vec3 size{};      ///< The whole extents of a box or ellipsoid.
    Quat rotation{};
    std::string color{}; ///< A name, or #rrggbb.
    std::string text{};
    std::string layer{};
    bool local = false;             ///< In its entity's frame.
    std::uint32_t milliseconds = 0; ///< 0 means the usual time for a nameless one, and no limit for a named one.

    Tick tick = -1;     ///< When it was drawn; -1 for the tick of its frame.
    std::string file{}; ///< Of a log's record, like the next.
    std::int64_t line = 0;

    bool hasEnd() const
    {
        return draw == Draw::Line || draw == Draw::Arrow || draw == Draw::Cylinder || draw == Draw::Cone;
    }
    bool hasRadius() const { return draw == Draw::Sphere || draw == Draw::Cylinder || draw == Draw::Cone; }
    bool hasSize() const { return draw == Draw::Box || draw == Draw::Ellipsoid; }
    /// Why it cannot be drawn; empty if it can.
    std::string fault() const;
    /// Its keys and their values, as a log's record has them.
    Values values() const;
    bool operator==(const DebugShape&) const = default;
};

} // namespace walkerscope
