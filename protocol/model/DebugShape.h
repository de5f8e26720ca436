#pragma once

#include "protocol/base/EntityId.h"
#include "protocol/base/Tick.h"
#include "protocol/model/Value.h"

namespace walkerscope {

enum class Draw : std::uint16_t { Point, Text, Line, Arrow, Sphere, Cylinder, Cone, Box, Ellipsoid, Erase };
inline constexpr std::array drawNames{"point",    "text", "line", "arrow",     "sphere",
                                      "cylinder", "cone", "box",  "ellipsoid", "erase"};

/// A debug drawing made by a game. A named shape stays until it is redrawn or erased, or its entity is removed.
struct DebugShape {
    static constexpr std::uint32_t usualMilliseconds = 100;

    Draw draw = Draw::Point;
    EntityId entity = noEntity;
    std::string name{}; ///< Names are scoped to the entity.
    Vec3 at{};
    Vec3 to{};        ///< The end point of a line, arrow, cylinder or cone.
    float radius = 0; ///< Used by a sphere, cylinder or cone.
    Vec3 size{};      ///< The full extents of a box or ellipsoid.
    Quat rotation{};
    std::string color{}; ///< A colour name, or #rrggbb.
    std::string text{};
    std::string layer{};
    bool local = false;             ///< True if coordinates are in the entity's local frame.
    std::uint32_t milliseconds = 0; ///< Duration. 0 means usualMilliseconds if unnamed, and no limit if named.

    Tick tick = -1;     ///< When it was drawn; -1 for the tick of its frame.
    std::string file{}; ///< The log file of the record that drew the shape; `line` is its line.
    std::int64_t line = 0;

    bool hasEnd() const
    {
        return draw == Draw::Line || draw == Draw::Arrow || draw == Draw::Cylinder || draw == Draw::Cone;
    }
    bool hasRadius() const { return draw == Draw::Sphere || draw == Draw::Cylinder || draw == Draw::Cone; }
    bool hasSize() const { return draw == Draw::Box || draw == Draw::Ellipsoid; }
    /// Returns why the shape cannot be drawn, or an empty string if it can.
    std::string fault() const;
    /// Returns the shape's keys and values as they appear in a log record.
    Values values() const;
    bool operator==(const DebugShape&) const = default;
};

} // namespace walkerscope
