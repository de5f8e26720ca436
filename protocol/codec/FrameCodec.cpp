#include "protocol/codec/CodecParts.h"
#include "protocol/model/FieldTable.h"

#include <capnp/any.h>

#include <cstring>

namespace walkerscope::codec {
namespace {

static_assert(std::endian::native == std::endian::little, "states are copied into Cap'n Proto's layout bytewise");

/// Returns the schema's fields of one scope. The table lists entity fields first.
std::span<const BuiltinField> fieldsOf(FieldScope scope)
{
    const auto all = builtinFields();
    constexpr FieldId firstOfMachine = fields::machine::display.id;
    return scope == FieldScope::Entity ? all.first(firstOfMachine) : all.subspan(firstOfMachine);
}

void storeBits(capnp::byte* data, const FieldLayout& layout, Bits bits)
{
    switch (layout.bits) {
    case 1: data[layout.offset / 8] |= (bits & 1) << (layout.offset % 8); break;
    case 8: data[layout.offset] = static_cast<capnp::byte>(bits); break;
    case 32: std::memcpy(data + layout.offset * 4, &bits, 4); break;
    default: std::memcpy(data + layout.offset * layout.bits / 8, &bits, layout.bits / 8);
    }
}

Bits loadBits(capnp::Data::Reader data, const FieldLayout& layout)
{
    const std::size_t firstBit = std::size_t{layout.offset} * layout.bits;
    if (firstBit + layout.bits > data.size() * 8)
        return 0;
    Bits bits = 0;
    switch (layout.bits) {
    case 1: return data[firstBit / 8] >> (firstBit % 8) & 1;
    case 8: bits = data[firstBit / 8]; break;
    case 32: std::memcpy(&bits, data.begin() + firstBit / 8, 4); break;
    default: std::memcpy(&bits, data.begin() + firstBit / 8, layout.bits / 8);
    }
    const unsigned spare = 64 - layout.bits;
    return layout.isSigned ? static_cast<Bits>(static_cast<std::int64_t>(bits << spare) >> spare) : bits;
}

/// `Builder` builds an entity or a frame; both have state, known and watches.
template <typename Builder>
void writeState(Builder out, const State& state, FieldScope scope)
{
    const auto fields = fieldsOf(scope);
    if (std::ranges::any_of(fields, [&](const BuiltinField& field) { return state.knows(field.info.id); })) {
        capnp::AnyStruct::Builder target(out.initState());
        capnp::byte* data = target.getDataSection().begin();
        auto known = out.initKnown(fields.size());
        for (const auto& [info, layout] : fields) {
            if (!state.knows(info.id))
                continue;
            known.set(layout.ordinal, true);
            if (info.type != FieldType::Text)
                storeBits(data, layout, state.bits(info.id));
            else if (!state.text(layout.textSlot).empty())
                target.getPointerSection()[layout.offset].template setAs<capnp::Text>(
                    textOf(state.text(layout.textSlot)));
        }
    }
    if (!state.watches().empty())
        write(out.initWatches(state.watches().size()), state.watches());
}

template <typename Reader>
void readState(Reader in, State& state, FieldScope scope)
{
    const capnp::AnyStruct::Reader source(in.getState());
    const auto data = source.getDataSection();
    const auto pointers = source.getPointerSection();
    const auto known = in.getKnown();
    for (const auto& [info, layout] : fieldsOf(scope)) {
        if (layout.ordinal >= known.size() || !known[layout.ordinal])
            continue;
        if (info.type != FieldType::Text)
            state.setBits(info.id, loadBits(data, layout));
        else
            state.set(TextField{info.id, layout.textSlot},
                      layout.offset < pointers.size() ? read(pointers[layout.offset].template getAs<capnp::Text>())
                                                      : "");
    }
    state.watches() = read(in.getWatches());
}

void writeEntity(schema::Walker::Builder out, const Entity& entity)
{
    out.setId(entity.id);
    out.setName(textOf(entity.name));
    out.setTeam(textOf(entity.team));
    if (!entity.kind.empty())
        out.setKind(textOf(entity.kind));
    out.setParent(entity.parent);
    writeState(out, entity.state, FieldScope::Entity);
}

Entity readEntity(schema::Walker::Reader in)
{
    Entity entity{in.getId(), read(in.getName()), read(in.getTeam())};
    entity.kind = storedKind(read(in.getKind()));
    entity.parent = in.getParent();
    readState(in, entity.state, FieldScope::Entity);
    return entity;
}

/// Walkers have a separate list, because a 0.1 subscriber treats everything in that list as a walker.
void writeEntities(schema::Frame::Builder out, const std::vector<Entity>& entities)
{
    const auto count = static_cast<unsigned>(std::ranges::count(entities, "", &Entity::kind));
    std::array<capnp::List<schema::Walker>::Builder, 2> lists;
    std::array<unsigned, 2> filled{};
    if (count > 0)
        lists[0] = out.initWalkers(count);
    if (count < entities.size())
        lists[1] = out.initEntities(entities.size() - count);
    for (const Entity& entity : entities) {
        const std::size_t list = entity.kind.empty() ? 0 : 1;
        writeEntity(lists[list][filled[list]++], entity);
    }
}

void writeShape(schema::Shape::Builder out, const DebugShape& shape, Tick now)
{
    out.setDraw(static_cast<schema::Shape::Draw>(shape.draw));
    out.setEntity(shape.entity);
    out.setName(textOf(shape.name));
    write(out.initAt(), shape.at);
    write(out.initTo(), shape.to);
    out.setRadius(shape.radius);
    write(out.initSize(), shape.size);
    auto rotation = out.initRotation();
    rotation.setX(shape.rotation.x);
    rotation.setY(shape.rotation.y);
    rotation.setZ(shape.rotation.z);
    rotation.setW(shape.rotation.w);
    out.setColor(textOf(shape.color));
    out.setText(textOf(shape.text));
    out.setLayer(textOf(shape.layer));
    out.setLocal(shape.local);
    out.setMilliseconds(shape.milliseconds);
    out.setAge(shape.tick < 0 ? 0 : std::max<Tick>(now - shape.tick, 0));
}

DebugShape readShape(schema::Shape::Reader in, Tick now)
{
    const auto rotation = in.getRotation();
    return {static_cast<Draw>(in.getDraw()),
            in.getEntity(),
            read(in.getName()),
            read(in.getAt()),
            read(in.getTo()),
            in.getRadius(),
            read(in.getSize()),
            {rotation.getX(), rotation.getY(), rotation.getZ(), rotation.getW()},
            read(in.getColor()),
            read(in.getText()),
            read(in.getLayer()),
            in.getLocal(),
            in.getMilliseconds(),
            now - static_cast<Tick>(std::min<std::uint64_t>(in.getAge(), now))};
}

void writeEvent(schema::Event::Builder out, const Event& event)
{
    out.setCounter(event.id.counter);
    out.setKind(textOf(event.kind));
    out.setWalker(event.entity);
    if (event.cause) {
        out.setCauseMachine(textOf(event.cause.machine));
        out.setCauseCounter(event.cause.counter);
    }
    write(out.initValues(event.values.size()), event.values);
}

Event readEvent(schema::Event::Reader in, const Frame& frame)
{
    return {{frame.machine, in.getCounter()},
            frame.tick,
            read(in.getKind()),
            in.getWalker(),
            in.getCauseCounter() == 0 ? EventId{} : EventId{read(in.getCauseMachine()), in.getCauseCounter()},
            read(in.getValues())};
}

void writeProjectile(schema::Projectile::Builder out, const Projectile& projectile)
{
    out.setId(projectile.id);
    out.setShooter(projectile.shooter);
    out.setRocket(projectile.rocket);
    write(out.initPosition(), projectile.position);
    write(out.initVelocity(), projectile.velocity);
}

Projectile readProjectile(schema::Projectile::Reader in)
{
    return {in.getId(), in.getShooter(), in.getRocket(), read(in.getPosition()), read(in.getVelocity())};
}

void writeBeam(schema::Beam::Builder out, const Beam& beam)
{
    out.setShooter(beam.shooter);
    out.setTarget(beam.target);
    out.setStop(static_cast<schema::Beam::Stop>(beam.stop));
    write(out.initOrigin(), beam.origin);
    write(out.initEnd(), beam.end);
    out.setDistance(beam.distance);
    out.setFiredTick(beam.firedTick);
}

Beam readBeam(schema::Beam::Reader in)
{
    return {in.getShooter(),   in.getTarget(),   readEnum(in.getStop(), BeamStop::Bubble), read(in.getOrigin()),
            read(in.getEnd()), in.getDistance(), allTicks.clamp(in.getFiredTick())};
}

} // namespace

void write(capnp::List<schema::NamedValue>::Builder out, const Values& values)
{
    unsigned index = 0;
    for (const auto& [name, value] : values) {
        auto item = out[index++];
        item.setName(textOf(name));
        switch (typeOf(value)) {
        case FieldType::Bool: item.setFlag(std::get<bool>(value)); break;
        case FieldType::Integer: item.setInteger(std::get<std::int64_t>(value)); break;
        case FieldType::Single: item.setSingle(std::get<float>(value)); break;
        case FieldType::Real: item.setReal(std::get<double>(value)); break;
        default: item.setText(textOf(std::get<std::string>(value)));
        }
    }
}

Values read(capnp::List<schema::NamedValue>::Reader in)
{
    checkLength(in.size(), limits::namedValues, "named values");
    Values values;
    for (const auto item : in) {
        std::string name = read(item.getName());
        switch (item.which()) {
        case schema::NamedValue::INTEGER: values.add(std::move(name), item.getInteger()); break;
        case schema::NamedValue::REAL: values.add(std::move(name), item.getReal()); break;
        case schema::NamedValue::SINGLE: values.add(std::move(name), item.getSingle()); break;
        case schema::NamedValue::FLAG: values.add(std::move(name), item.getFlag()); break;
        case schema::NamedValue::TEXT: values.add(std::move(name), read(item.getText())); break;
        }
    }
    return values;
}

void write(schema::Frame::Builder out, const Frame& frame)
{
    out.setMachine(textOf(frame.machine));
    out.setTick(frame.tick);
    out.setRole(static_cast<schema::Frame::Role>(frame.role));
    writeState(out, frame.state, FieldScope::Machine);
    writeEntities(out, frame.entities);
    if (!frame.events.empty())
        writeList(out.initEvents(frame.events.size()), frame.events, writeEvent);
    if (!frame.projectiles.empty())
        writeList(out.initProjectiles(frame.projectiles.size()), frame.projectiles, writeProjectile);
    if (!frame.beams.empty())
        writeList(out.initBeams(frame.beams.size()), frame.beams, writeBeam);
    if (!frame.shapes.empty())
        writeList(out.initShapes(frame.shapes.size()), frame.shapes,
                  [&frame](auto item, const DebugShape& shape) { writeShape(item, shape, frame.tick); });
    out.setSince(frame.since.value_or(-1));
    if (!frame.gone.empty())
        out.setGone(kj::arrayPtr(frame.gone.data(), frame.gone.size()));
}

Frame read(schema::Frame::Reader in)
{
    Frame frame{read(in.getMachine()), in.getTick(), readEnum(in.getRole(), Role::Server)};
    readState(in, frame.state, FieldScope::Machine);
    SizeBudget budget;
    const auto readCharged = [&budget](schema::Walker::Reader entity) { return budget.charge(readEntity(entity)); };
    frame.entities = readList(in.getWalkers(), "walkers", readCharged, limits::walkersInFrame);
    std::ranges::move(readList(in.getEntities(), "entities", readCharged, limits::entitiesInFrame),
                      std::back_inserter(frame.entities));
    // Entities are sent in two lists, so sorting by id is the only order that survives a round trip.
    if (in.hasEntities() || std::ranges::count(frame.entities, "", &Entity::kind) < std::ssize(frame.entities))
        std::ranges::stable_sort(frame.entities, {}, &Entity::id);
    frame.events =
        readList(in.getEvents(), "events", [&](auto event) { return budget.charge(readEvent(event, frame)); });
    frame.projectiles = readList(in.getProjectiles(), "projectiles", readProjectile);
    frame.beams = readList(in.getBeams(), "beams", readBeam);
    frame.shapes = readList(in.getShapes(), "shapes",
                            [&](auto shape) { return budget.charge(readShape(shape, allTicks.clamp(frame.tick))); });
    if (in.getSince() >= 0)
        frame.since = in.getSince();
    frame.gone = readList(in.getGone(), "removed entities", [](EntityId id) { return id; });
    checkFrame(frame);
    return frame;
}

} // namespace walkerscope::codec
