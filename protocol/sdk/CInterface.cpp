#include "protocol/base/Text.h"
#include "protocol/model/FieldTable.h"
#include "protocol/sdk/GamePublisher.h"
#include "protocol/sdk/walkerscope.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <unordered_map>

using namespace walkerscope;

// NOLINTBEGIN(readability-identifier-naming): these are the C header's names.
struct wks_publisher {
    explicit wks_publisher(GameOptions options) : game(std::move(options)) {}

    GamePublisher game;
    Values values; ///< The values of the next event.
    EventId cause; ///< The cause of the next event.
};

namespace {

// Not a std::string, because MinGW frees a thread's objects before it calls their destructors.
thread_local std::array<char, 8192> lastError;

void setLastError(const char* text)
{
    std::snprintf(lastError.data(), lastError.size(), "%s", text);
}

std::string_view orEmpty(const char* text)
{
    return text ? text : "";
}

std::string_view required(const char* name)
{
    if (orEmpty(name).empty())
        throw Error("a name is missing");
    return name;
}

/// Runs `work` and returns 1, or stores its exception as the last error and returns 0.
template <typename Work>
int attempt(Work work) noexcept
try {
    work();
    return 1;
} catch (const std::exception& error) {
    setLastError(error.what());
    return 0;
}

template <typename Work>
int attempt(wks_publisher* publisher, Work work) noexcept
{
    return attempt([&] {
        if (!publisher)
            throw Error("the publisher is NULL");
        work(*publisher);
    });
}

Watched& watchedOf(wks_publisher& publisher, EntityId entity)
{
    Watched* found = entity == noEntity ? &publisher.game.machine() : publisher.game.find(entity);
    if (!found)
        throw Error("there is no entity " + std::to_string(entity) + "; make it with wks_entity() first");
    return *found;
}

/// Finds a schema field by name. The name of a vector gives its x. Returns null for a watch.
const BuiltinField* schemaField(std::string_view name, EntityId entity)
{
    static const auto byName = [] {
        std::unordered_map<std::string_view, const BuiltinField*> map;
        for (const BuiltinField& field : builtinFields()) {
            const std::string_view whole = field.info.name;
            map[whole] = &field;
            if (whole.ends_with(".x"))
                map[whole.substr(0, whole.size() - 2)] = &field;
        }
        return map;
    }();
    const auto found = byName.find(name);
    return found == byName.end() || (found->second->info.scope == FieldScope::Machine) != (entity == noEntity)
               ? nullptr
               : found->second;
}

/// Throws Error unless the field can hold the number as it is.
template <typename Number>
void requireInRange(const BuiltinField& field, Number value)
{
    if constexpr (std::is_same_v<Number, double>) {
        if (field.info.type == FieldType::Single && std::isfinite(value) && std::isinf(static_cast<float>(value)))
            throw Error(field.info.name + " is a 32-bit float, and this value is too large for it");
    } else if (const auto [least, most] = field.layout.range();
               field.info.type == FieldType::Integer && std::clamp<std::int64_t>(value, least, most) != value) {
        throw Error(field.info.name + " takes " + std::to_string(least) + " to " + std::to_string(most) + ", not " +
                    std::to_string(value));
    }
}

template <typename Number>
void setNumber(wks_publisher& publisher, EntityId entity, std::string_view name, Number value)
{
    Watched& watched = watchedOf(publisher, entity);
    const BuiltinField* field = schemaField(name, entity);
    if (!field) {
        watched.watch(name, value);
        return;
    }
    const FieldInfo& info = field->info;
    const auto real = static_cast<double>(value);
    const bool isFloat = info.type == FieldType::Single || info.type == FieldType::Real;
    const bool isNamed =
        info.type != FieldType::Enum || (real >= 0 && real < static_cast<double>(info.enumerants.size()));
    if (info.name != name || info.type == FieldType::Text || !isNamed || (!isFloat && std::is_floating_point_v<Number>))
        throw Error(std::string(name) + " does not take this value");
    requireInRange(*field, value);
    if (isFloat)
        watched.setBits(info.id, info.type == FieldType::Single ? toBits(static_cast<float>(real)) : toBits(real));
    else
        watched.setBits(
            info.id, toBits(info.type == FieldType::Bool ? std::int64_t{real != 0} : static_cast<std::int64_t>(value)));
}

void setText(wks_publisher& publisher, EntityId entity, std::string_view name, std::string_view text)
{
    const BuiltinField* field = schemaField(name, entity);
    if (!field)
        watchedOf(publisher, entity).watch(name, text);
    else if (field->info.type == FieldType::Text)
        watchedOf(publisher, entity).set(TextField{field->info.id, field->layout.textSlot}, text);
    else if (const auto& names = field->info.enumerants; !names.empty())
        setNumber(publisher, entity, name, std::ranges::find(names, text) - names.begin());
    else
        throw Error(std::string(name) + " does not take text");
}

void setVector(wks_publisher& publisher, EntityId entity, std::string_view name, Vec3 vector)
{
    const BuiltinField* first = schemaField(name, entity);
    if (!first) {
        watchedOf(publisher, entity).watch(name, vector);
        return;
    }
    const FieldId x = first->info.id;
    if (first->info.name == name || x == fields::body::rotation[0].id)
        throw Error(std::string(name) + " is not a vector of three");
    watchedOf(publisher, entity).set(VectorField{{{x}, {x + 1}, {x + 2}}}, vector);
}

DebugShape shapeOf(const wks_shape* given)
{
    if (!given)
        throw Error("the shape is NULL");
    const wks_shape& shape = *given;
    const auto* draw = std::ranges::find(drawNames, orEmpty(shape.draw));
    if (draw == drawNames.end())
        throw Error(unknownName("shape", orEmpty(shape.draw), {drawNames.begin(), drawNames.end()}));
    const auto vector = [](const float* parts) { return Vec3{parts[0], parts[1], parts[2]}; };
    const auto text = [](const char* any) { return std::string(orEmpty(any)); };
    const Quat rotation{shape.rotation[0], shape.rotation[1], shape.rotation[2], shape.rotation[3]};
    return {static_cast<Draw>(draw - drawNames.begin()),
            shape.entity,
            text(shape.name),
            vector(shape.at),
            vector(shape.to),
            shape.radius,
            vector(shape.size),
            rotation == Quat{0, 0, 0, 0} ? Quat() : rotation,
            text(shape.color),
            text(shape.text),
            text(shape.layer),
            shape.local != 0,
            shape.milliseconds};
}

} // namespace

wks_publisher* wks_open(const wks_options* options)
{
    wks_publisher* publisher = nullptr;
    attempt([&] {
        const wks_options given = options ? *options : wks_options{};
        GameOptions game{.allowRemote = given.allow_remote != 0, .profile = std::string(orEmpty(given.profile))};
        game.machine = given.machine ? given.machine : game.machine;
        game.address = given.address ? given.address : game.address;
        game.header.title = orEmpty(given.title);
        game.header.tickRate = given.tick_rate != 0 ? given.tick_rate : game.header.tickRate;
        publisher = new wks_publisher(std::move(game));
        std::string notices;
        for (const std::string& notice : publisher->game.notices())
            notices += (notices.empty() ? "" : "\n") + notice;
        setLastError(notices.c_str());
    });
    return publisher;
}

void wks_close(wks_publisher* publisher)
{
    delete publisher;
}

const char* wks_error()
{
    return lastError.data();
}

const char* wks_address(const wks_publisher* publisher)
{
    return publisher ? publisher->game.address().c_str() : "";
}

int wks_entity(wks_publisher* publisher, uint32_t id, const char* name, const char* kind, const char* team,
               uint32_t parent)
{
    return attempt(publisher, [&](wks_publisher& own) {
        own.game.entity(id, std::string(orEmpty(name)), std::string(orEmpty(kind)), std::string(orEmpty(team)), parent);
    });
}

int wks_set_parent(wks_publisher* publisher, uint32_t id, uint32_t parent)
{
    return attempt(publisher, [&](wks_publisher& own) { own.game.setParent(id, parent); });
}

int wks_remove(wks_publisher* publisher, uint32_t id)
{
    return attempt(publisher, [&](wks_publisher& own) { own.game.remove(id); });
}

int wks_set_bool(wks_publisher* publisher, uint32_t entity, const char* name, int value)
{
    return attempt(publisher, [&](wks_publisher& own) { setNumber(own, entity, required(name), value != 0); });
}

int wks_set_int(wks_publisher* publisher, uint32_t entity, const char* name, int64_t value)
{
    return attempt(publisher, [&](wks_publisher& own) { setNumber(own, entity, required(name), value); });
}

int wks_set_float(wks_publisher* publisher, uint32_t entity, const char* name, double value)
{
    return attempt(publisher, [&](wks_publisher& own) { setNumber(own, entity, required(name), value); });
}

int wks_set_text(wks_publisher* publisher, uint32_t entity, const char* name, const char* value)
{
    return attempt(publisher, [&](wks_publisher& own) { setText(own, entity, required(name), orEmpty(value)); });
}

int wks_set_vector(wks_publisher* publisher, uint32_t entity, const char* name, float x, float y, float z)
{
    return attempt(publisher, [&](wks_publisher& own) { setVector(own, entity, required(name), {x, y, z}); });
}

int wks_set_rotation(wks_publisher* publisher, uint32_t entity, float x, float y, float z, float w)
{
    return attempt(publisher,
                   [&](wks_publisher& own) { watchedOf(own, entity).set(fields::body::rotation, Quat{x, y, z, w}); });
}

int wks_value_bool(wks_publisher* publisher, const char* name, int value)
{
    return attempt(publisher, [&](wks_publisher& own) { own.values.add(std::string(required(name)), value != 0); });
}

int wks_value_int(wks_publisher* publisher, const char* name, int64_t value)
{
    return attempt(publisher, [&](wks_publisher& own) { own.values.add(std::string(required(name)), value); });
}

int wks_value_float(wks_publisher* publisher, const char* name, double value)
{
    return attempt(publisher, [&](wks_publisher& own) { own.values.add(std::string(required(name)), value); });
}

int wks_value_text(wks_publisher* publisher, const char* name, const char* value)
{
    return attempt(publisher, [&](wks_publisher& own) {
        own.values.add(std::string(required(name)), std::string(orEmpty(value)));
    });
}

int wks_value_vector(wks_publisher* publisher, const char* name, float x, float y, float z)
{
    return attempt(publisher, [&](wks_publisher& own) { own.values.add(std::string(required(name)), Vec3{x, y, z}); });
}

int wks_cause(wks_publisher* publisher, const char* machine, uint64_t counter)
{
    return attempt(publisher, [&](wks_publisher& own) { own.cause = {std::string(required(machine)), counter}; });
}

uint64_t wks_event(wks_publisher* publisher, uint32_t entity, const char* kind)
{
    EventId id;
    attempt(publisher, [&](wks_publisher& own) {
        Values values = std::exchange(own.values, {});
        EventId cause = std::exchange(own.cause, {});
        id = own.game.event(std::string(required(kind)), entity, std::move(values), std::move(cause));
    });
    return id.counter;
}

int wks_draw(wks_publisher* publisher, const wks_shape* shape)
{
    return attempt(publisher, [&](wks_publisher& own) { own.game.draw(shapeOf(shape)); });
}

int wks_publish(wks_publisher* publisher, int64_t tick)
{
    return attempt(publisher, [&](wks_publisher& own) { own.game.publish(tick); });
}

int wks_end(wks_publisher* publisher)
{
    return attempt(publisher, [&](wks_publisher& own) { own.game.end(); });
}
// NOLINTEND(readability-identifier-naming)
