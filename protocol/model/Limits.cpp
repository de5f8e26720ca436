#include "protocol/model/Limits.h"

#include <fmt/format.h>

namespace walkerscope {
namespace {

std::size_t heapOf(const State& state)
{
    std::size_t bytes = footprint(state.watches());
    for (std::size_t slot = 0; slot < textFieldCount; ++slot)
        bytes += state.text(slot).size();
    return bytes;
}

} // namespace

std::size_t footprint(const Values& values)
{
    std::size_t bytes = values.size() * sizeof(NamedValue);
    for (const auto& [name, value] : values) {
        const auto* text = std::get_if<std::string>(&value);
        bytes += name.size() + (text ? text->size() : 0);
    }
    return bytes;
}

std::size_t footprint(const Entity& entity)
{
    return sizeof entity + entity.name.size() + entity.team.size() + entity.kind.size() + heapOf(entity.state);
}

std::size_t footprint(const Event& event)
{
    return sizeof event + event.id.machine.size() + event.kind.size() + event.cause.machine.size() +
           footprint(event.values);
}

std::size_t footprint(const DebugShape& shape)
{
    return sizeof shape + shape.name.size() + shape.color.size() + shape.text.size() + shape.layer.size() +
           shape.file.size();
}

std::size_t footprint(const Frame& frame)
{
    std::size_t bytes = sizeof frame + frame.machine.size() + heapOf(frame.state) +
                        frame.projectiles.size() * sizeof(Projectile) + frame.beams.size() * sizeof(Beam);
    for (const Entity& entity : frame.entities)
        bytes += footprint(entity);
    for (const Event& event : frame.events)
        bytes += footprint(event);
    for (const DebugShape& shape : frame.shapes)
        bytes += footprint(shape);
    return bytes;
}

void checkLength(std::size_t length, std::size_t limit, const char* what)
{
    if (length > limit)
        throw BadFrame(fmt::format("{} {} are over the limit of {}", length, what, limit));
}

std::size_t checkFrame(const Frame& frame)
{
    if (frame.machine.empty())
        throw BadFrame("a frame has no machine name");
    if (!allTicks.contains(frame.tick))
        throw BadFrame(fmt::format("tick {} is outside 0 to {}", frame.tick, maxTick));
    const std::size_t walkers =
        std::ranges::count_if(frame.entities, [](const Entity& entity) { return entity.kind.empty(); });
    checkLength(walkers, limits::walkersInFrame, "walkers");
    checkLength(frame.entities.size() - walkers, limits::othersInFrame, "entities");
    checkLength(frame.shapes.size(), limits::listLength, "shapes");
    checkLength(frame.gone.size(), limits::listLength, "removed entities");
    checkLength(frame.events.size(), limits::listLength, "events");
    checkLength(frame.projectiles.size(), limits::listLength, "projectiles");
    checkLength(frame.beams.size(), limits::listLength, "beams");
    checkLength(frame.state.watches().size(), limits::namedValues, "named values");
    for (const Entity& entity : frame.entities) {
        if (entity.id == noEntity)
            throw BadFrame("an entity has id 0; ids start at 1");
        checkLength(entity.state.watches().size(), limits::namedValues, "named values");
    }
    for (const Event& event : frame.events)
        checkLength(event.values.size(), limits::namedValues, "named values");
    const std::size_t bytes = footprint(frame);
    checkLength(bytes, limits::decodedBytes, "decoded bytes");
    return bytes;
}

} // namespace walkerscope
