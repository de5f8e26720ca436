#include "protocol/model/DebugShape.h"

#include "protocol/base/Colour.h"
#include "protocol/base/Text.h"

namespace walkerscope {

std::string DebugShape::fault() const
{
    constexpr std::size_t longest = 1000;
    if (draw > Draw::Erase)
        return "there is no such shape";
    if (draw == Draw::Erase)
        return name.empty() ? "erase needs a name" : "";
    if (!at.isFinite() || !to.isFinite() || !size.isFinite() || !std::isfinite(radius + rotation.dot(rotation)))
        return "its numbers must be finite";
    if (radius < 0 || std::min({size.x, size.y, size.z}) < 0)
        return "its radius and size cannot be negative";
    if (rotation.dot(rotation) == 0)
        return "its rotation cannot be all zeros";
    if (local && entity == noEntity)
        return "a local shape needs an entity";
    if (std::max({name.size(), text.size(), layer.size()}) > longest)
        return "its name, text and layer are limited to " + std::to_string(longest) + " bytes";
    return color.empty() || parseColour(color) ? "" : unknownColour(color);
}

Values DebugShape::values() const
{
    Values all = Values().add("draw", drawNames[static_cast<std::size_t>(draw)]);
    const auto addText = [&all](const char* key, const std::string& value) {
        if (!value.empty())
            all.add(key, value);
    };
    addText("name", name);
    if (draw != Draw::Erase)
        all.add("at", at);
    if (hasEnd())
        all.add("to", to);
    if (hasRadius())
        all.add("radius", radius);
    if (hasSize())
        all.add("size", size);
    if (hasSize() && rotation != Quat())
        all.add("rotation", Vec3{rotation.x, rotation.y, rotation.z}).add("rotation.w", rotation.w);
    addText("color", color);
    addText("text", text);
    addText("layer", layer);
    if (local)
        all.add("local", true);
    if (milliseconds != 0)
        all.add("for", milliseconds);
    return all;
}

} // namespace walkerscope
