#pragma once

#include "sim/scripted/network/Wire.h"
#include "sim/scripted/world/ItemPlan.h"
#include "sim/scripted/world/UnderWay.h"

namespace walkerscope::sim::scripted {

struct Copy;

/// What has been noted at one line in a row of ticks. After the second, it is left out.
struct Streak {
    enforce::Site site{};
    Tick tick = longAgo;
    bool repeats = false;
    EventId event{};
};

/// A recorded member on one machine.
struct MemberState {
    std::optional<std::uint64_t> digest; ///< Of its value; none while that is unknown.
    std::optional<std::uint64_t> firstDigest;
    Streak write;
    Tick changedAt = longAgo;
    bool wasReceived = false; ///< Its last change came from the server.

    // On a client.
    std::optional<Tick> differsSince;
    bool isToldToAgree = false;
    bool isToldToDiffer = false;
};

/// The engine's side of an entity's own object, of a component, or of something that stands for the whole entity.
struct Item : enforce::Attachment {
    Copy* copy = nullptr;
    enforce::Object* object = nullptr;
    const ItemPlan* plan = nullptr; ///< Null for the RplComponent and the like.
    std::int32_t rplId = -1;
    std::uint32_t eventMask = 0;
    bool isActive = true;
    std::vector<MemberState> members;

    // On the server.
    UnderWay::Token bump;
    Tick bumpRoot = 0;
    // On a client.
    std::vector<std::optional<Wire>> received; ///< By property.
};

/// What the server last took of an entity's properties, for each of its items.
struct Published {
    struct Value {
        std::optional<Wire> wire; ///< None until its condition has let it through.
        EventId write{};
        bool isWithheld = false;
    };
    std::uint64_t version = 0;
    Tick tick = 0;
    Tick root = 0;
    std::vector<std::vector<Value>> items{};
};

/// One machine's copy of one entity.
struct Copy {
    EntityId id = noEntity;
    std::uint32_t life = 0; ///< Rises each time that the entity is spawned.
    std::string owner;      ///< As far as this machine knows; empty for the server.
    bool isStreamedIn = true;
    bool isDoomed = false;
    EventId origin; ///< What made it.
    Tick madeAt = 0;
    Transform place;
    std::unique_ptr<Body> body;

    std::vector<enforce::Ref> objects;                 ///< Like its setup's classes.
    std::map<std::string_view, enforce::Ref> standIns; ///< Its RplComponent, RplNode and Physics.

    std::shared_ptr<const Published> published; ///< On the server.
    bool mustPublish = false;                   ///< Someone has other values than those, so the next bump is sent.
    std::uint64_t version = 0;                  ///< On a client: of those that it last applied.

    State printed; ///< What its scripts have said of it in records.
    EntityId printedParent = noEntity;
    bool hasChanged = true; ///< Since the last frame.

    Item& item(std::size_t place) const { return *static_cast<Item*>(objects[place]->attachment.get()); }
    Transform transform() const { return body ? body->motion().root : place; }
};

/// So many ids for each entity: its RplComponent's, and one for each item.
inline constexpr std::int32_t rplIdsOfEntity = 64;

} // namespace walkerscope::sim::scripted
