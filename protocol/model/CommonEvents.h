#pragma once

#include "protocol/model/EventKind.h"

namespace walkerscope {

/// The events that a machine or an entity of any kind can have.
struct CommonEvents {
    // Inputs
    EventKind input{"input", "action", "Input: {action}", EventKind::allValues};
    EventKind inputIgnored{"input.ignored", "reason", "Input ignored: {reason}"};

    // The network
    EventKind requestSent{"request.sent", "request", "Sent a {request} request"};
    EventKind requestReceived{"request.received", "request from sentTick lost waitedTicks",
                              "Received a {request} request", "from {from}|sent in tick {sentTick}"};
    EventKind messageSent{"message.sent", "message to", "Sent the {message} to {to}"};
    EventKind messageReceived{"message.received", "message sentTick lost waitedTicks", "Received the {message}",
                              "sent in tick {sentTick}"};
    EventKind callback{"callback", "field value sentTick receivedTick newCopy", "Received {field} = {value}",
                       "snapshot of tick {sentTick}|arrived in tick {receivedTick}|{newCopy?to a new copy}"};
    EventKind clientJoined{"client.joined", "client", "{client} joined"};
    EventKind clientLeft{"client.left", "client", "{client} left"};
    EventKind streamIn{"stream.in", "sentTick", "Streamed in", "snapshot of tick {sentTick}"};
    EventKind streamOut{"stream.out", "reason", "Streamed out", "{reason}"};
    EventKind ownershipGained{"ownership.gained", "", "Took over the physics"};
    EventKind ownershipLost{"ownership.lost", "", "Gave up the physics"};

    /// Stands for a debug shape where one is explained. No recording has it.
    EventKind shapeDrawn{"shape.drawn", "draw", "Shape: {draw}", EventKind::allValues};

    // From logs
    EventKind engineError{"engine.error", "channel message stack", "Engine error", "{message}"};
    EventKind engineWarning{"engine.warning", "channel message stack", "Engine warning", "{message}"};
    EventKind enginePrint{"engine.print", "message", "Printed", "{message}"};
    EventKind logMissing{"log.missing", "records", "Records missing from the log", "{records}"};
    /// Has all values that an entity or machine had before a later record of the same tick changed one of them again,
    /// or took the entity away.
    EventKind logOverwritten{"log.overwritten", "", ""};
};
inline constexpr CommonEvents commonEvents;

} // namespace walkerscope
