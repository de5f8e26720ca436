#pragma once

#include "protocol/base/EntityId.h"
#include "protocol/base/Tick.h"
#include "protocol/model/Value.h"

#include <array>

namespace walkerscope {

/// What a DebugShape draws. Erase removes the shape of the same name.
enum class Draw : std::uint16_t { Point, Text, Line, Arrow, Sphere, Cylinder, Cone, Box, Ellipsoid, Erase };
/// The name of each Draw in a log record and in wks_shape.
inline constexpr std::array drawNames{"point",    "text", "line", "arrow",     "sphere",
                                      "cylinder", "cone", "box",  "ellipsoid", "erase"};

/// A debug drawing made by a game. A named shape stays until it is redrawn or erased, or its entity is removed.
struct DebugShape {
    static constexpr std::uint32_t usualMilliseconds = 100; ///< How long an unnamed shape lasts by default.

    Draw draw = Draw::Point;
    EntityId entity = noEntity;     ///< The entity that the shape belongs to, if any.
    std::string name{};             ///< Names are scoped to the entity.
    Vec3 at{};                      ///< The position, the start of a line, or the tip of a cone.
    Vec3 to{};                      ///< The end point of a line, arrow, cylinder or cone.
    float radius = 0;               ///< Used by a sphere, cylinder or cone.
    Vec3 size{};                    ///< The full extents of a box or ellipsoid.
    Quat rotation{};                ///< Used by a box or ellipsoid.
    std::string color{};            ///< A colour name, or #rrggbb.
    std::string text{};             ///< A label.
    std::string layer{};            ///< The name of its switch in the window's Layers menu.
    bool local = false;             ///< True if coordinates are in the entity's local frame.
    std::uint32_t milliseconds = 0; ///< Duration. 0 means usualMilliseconds if unnamed, and no limit if named.

    Tick tick = -1;     ///< When it was drawn; -1 for the tick of its frame.
    std::string file{}; ///< The log file of the record that drew the shape; `line` is its line.
    std::int64_t line = 0;

    // Whether this type of shape uses `to`, `radius` and `size`.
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
