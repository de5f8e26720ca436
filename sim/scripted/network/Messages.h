#pragma once

// All that passes between the server and one client.

#include "sim/scripted/world/Copy.h"

namespace walkerscope::sim::scripted {

/// An entity's properties, for one client.
struct Update {
    std::shared_ptr<const Published> values;
    bool isOwner = false;
};

struct StreamIn {
    std::string owner;
    Transform placement;
    std::any body;
    std::vector<std::pair<Bits, EventId>> saved; ///< By item.
    Update update;
};

struct StreamOut {
    const char* reason;
};

struct NewOwner {
    std::string owner;
};

struct RemoteCall {
    std::size_t item = 0;
    std::string method;
    std::vector<Wire> arguments{};
    Update before{}; ///< Where calls keep their order with the state.
};

struct UserAction {
    std::size_t item = 0;
    std::int32_t player = 0;
    Bits data{};
};

struct BodyMoved {
    std::any sample;
};

struct Packet {
    std::variant<StreamIn, StreamOut, NewOwner, RemoteCall, UserAction, Update, BodyMoved> body;
    EntityId entity = noEntity;
    std::uint32_t life = 0;
    EventId cause{};
    Tick sentAt = 0;
    Tick root = 0;
    UnderWay::Token token{};

    /// Whether it changes if the client has the entity, or who owns it.
    bool changesStreaming() const
    {
        return std::holds_alternative<StreamIn>(body) || std::holds_alternative<StreamOut>(body) ||
               std::holds_alternative<NewOwner>(body);
    }
    /// A rough size: the engine's codings are not known.
    std::int64_t bytes() const;
};

struct Link {
    /// What the server knows of the client's copy of an entity.
    struct View {
        std::uint32_t life = 0; ///< 0 while it is not streamed in.
        bool isKeptOut = false;
        bool hasLoadtimeCopy = false;
        std::string owner;
        std::uint64_t streamedVersion = 0;
        int changesUnderWay = 0; ///< Packets that change its streaming.
        std::deque<std::pair<std::uint64_t, UnderWay::Token>> versionsUnderWay;
    };

    /// `index` is the client's position among the scenario's players.
    Link(Machine& client, const LinkQuality& initial, std::uint64_t seed, std::size_t index)
        : client(client), quality(initial), lossyDown(quality, {seed, "snapshots", index}),
          down(quality, {seed, "messages", index}), lossyUp(quality, {seed, "bodies", index}),
          up(quality, {seed, "requests", index})
    {
    }
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    Machine& client;
    LinkQuality quality;
    LossyChannel<Packet> lossyDown;
    ReliableChannel<Packet> down;
    LossyChannel<Packet> lossyUp;
    ReliableChannel<Packet> up;
    std::map<EntityId, View> views;
    int changesUnderWay = 0; ///< The sum over all views.

    // The entities that need attention. No others are visited in a tick.
    std::set<EntityId> toStream;  ///< The view may differ from what the client should have.
    std::set<EntityId> toUpdate;  ///< The client may lack the published values.
    std::set<EntityId> toCompare; ///< A compared member may differ from the server's.
};

} // namespace walkerscope::sim::scripted
