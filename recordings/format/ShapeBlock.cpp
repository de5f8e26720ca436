#include "recordings/format/ShapeBlock.h"

#include "protocol/model/CommonEvents.h"
#include "protocol/model/Limits.h"
#include "recordings/format/Records.h"

namespace walkerscope {

namespace {

/// Visits the members that are stored only when they differ from their default. Each has its own bit.
template <typename Shape, typename Visit>
void forEachOptionalMember(Shape& shape, Visit visit)
{
    static const DebugShape usual;
    unsigned bit = 1;
    const auto each = [&](auto... members) {
        (visit(std::exchange(bit, bit << 1), shape.*members, usual.*members), ...);
    };
    each(&DebugShape::at, &DebugShape::to, &DebugShape::radius, &DebugShape::color, &DebugShape::name,
         &DebugShape::entity, &DebugShape::layer, &DebugShape::size, &DebugShape::rotation, &DebugShape::text,
         &DebugShape::local, &DebugShape::milliseconds, &DebugShape::file, &DebugShape::line);
}

void putShape(Bytes& out, const DebugShape& shape, Tick first)
{
    unsigned given = 0;
    forEachOptionalMember(
        shape, [&](unsigned bit, const auto& member, const auto& usual) { given |= member == usual ? 0 : bit; });
    putVarint(out, static_cast<std::uint64_t>(shape.draw));
    putVarint(out, first - shape.tick);
    putVarint(out, given);
    forEachOptionalMember(shape, [&]<typename T>(unsigned bit, const T& member, const T&) {
        if ((given & bit) == 0)
            return;
        if constexpr (std::is_same_v<T, std::string>)
            putText(out, member);
        else if constexpr (std::is_integral_v<T>)
            putVarint(out, static_cast<std::uint64_t>(member));
        else
            putFixed(out, member);
    });
}

DebugShape takeShape(ByteReader reader, Tick first)
{
    DebugShape shape{static_cast<Draw>(reader.varint(static_cast<std::uint64_t>(Draw::Erase)))};
    shape.tick = first - static_cast<Tick>(reader.varint(first));
    const std::uint64_t given = reader.varint();
    forEachOptionalMember(shape, [&]<typename T>(unsigned bit, T& member, const T&) {
        if ((given & bit) == 0)
            return;
        if constexpr (std::is_same_v<T, std::string>)
            reader.name(member);
        else if constexpr (std::is_integral_v<T>)
            member = static_cast<T>(reader.varint());
        else
            member = reader.fixed<T>();
    });
    return shape;
}

} // namespace

void ShapeTrack::follow(const Frame& frame, bool afterGap)
{
    if (!std::exchange(m_begun, true) || afterGap) {
        m_timeline.endAll(frame.tick);
        m_missedBefore = frame.tick;
    }
    for (std::size_t i = 0; i < frame.events.size() && !m_owners.empty(); ++i) {
        if (const Event& event = frame.events[i];
            event.kind == commonEvents.streamOut && m_owners.erase(event.entity) > 0)
            m_timeline.endNamed(event.entity, frame.tick);
    }
    bool resent = false;
    for (const DebugShape& shape : frame.shapes) {
        const bool isOld = shape.tick >= 0 && shape.tick < frame.tick;
        resent = resent || isOld;
        if (isOld && shape.tick >= m_missedBefore)
            continue;
        DebugShape drawn = shape;
        drawn.tick = isOld ? shape.tick : frame.tick;
        m_timeline.draw(std::move(drawn), frame.tick);
        if (shape.entity != noEntity && !shape.name.empty())
            m_owners.insert(shape.entity);
    }
    m_missedBefore = resent ? 0 : m_missedBefore;
    if (!m_owners.empty())
        endShapesOfRemovedEntities(frame);
}

void ShapeTrack::endShapesOfRemovedEntities(const Frame& frame)
{
    std::set<EntityId> gone = frame.since ? std::set(frame.gone.begin(), frame.gone.end()) : m_owners;
    for (const Entity& entity : frame.entities)
        gone.erase(entity.id);
    for (const EntityId entity : gone) {
        m_timeline.endNamed(entity, frame.tick);
        m_owners.erase(entity);
    }
}

Bytes encodeShapes(const std::vector<ShownShape>& shapes)
{
    Bytes out;
    Bytes one;
    Tick before = 0;
    for (const auto& [shape, ticks] : shapes) {
        one.clear();
        putShape(one, *shape, ticks.first);
        putVarint(out, ticks.first - std::exchange(before, ticks.first));
        putVarint(out, ticks.last >= maxTick ? 0 : ticks.length() + 1);
        putText(out, one);
    }
    return out.empty() ? out : compress(out);
}

void decodeShapes(ByteView block, const ShapeFilter& wants, const std::function<void(DebugShape&&, TickRange)>& take)
{
    const Bytes plain = block.empty() ? Bytes() : decompress(block);
    std::size_t taken = 0;
    TickRange ticks;
    for (ByteReader reader(plain); !reader.atEnd();) {
        ticks.first += static_cast<Tick>(reader.varint(maxTick - ticks.first));
        const Tick length = reader.tick();
        ticks.last = length == 0 ? maxTick : ticks.first + length - 2;
        const ByteView stored = reader.text();
        if (!wants(ticks))
            continue;
        if (++taken * sizeof(DebugShape) > 4 * limits::decodedBytes)
            throw Damaged();
        take(takeShape(ByteReader(stored), ticks.first), ticks);
    }
}

} // namespace walkerscope
