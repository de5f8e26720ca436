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
    EventKind callback{"callback", "field value sentTick receivedTick newCopy method file line",
                       "Received {field} = {value}",
                       "snapshot of tick {sentTick}|arrived in tick {receivedTick}|{newCopy?to a new copy}|calls "
                       "{method}|{file}:{line}"};
    EventKind clientJoined{"client.joined", "client", "{client} joined"};
    EventKind clientLeft{"client.left", "client", "{client} left"};
    EventKind streamIn{"stream.in", "sentTick", "Streamed in", "snapshot of tick {sentTick}"};
    EventKind streamOut{"stream.out", "reason", "Streamed out", "{reason}"};
    EventKind ownershipGained{"ownership.gained", "", "Took over the physics"};
    EventKind ownershipLost{"ownership.lost", "", "Gave up the physics"};

    /// Stands for a debug shape where one is explained. No recording has it.
    EventKind shapeDrawn{"shape.drawn", "draw", "Shape: {draw}", EventKind::allValues};

    // From a simulation of scripts
    EventKind scriptWrite{"script.write", "field value repeats file line", "Set {field} to {value}",
                          "{repeats?and so on in each tick}|{file}:{line}"};
    EventKind scriptBump{"script.bump", "class ignored repeats file line", "Bumped {class}",
                         "to no effect: {ignored}|{repeats?and so on in each tick}|{file}:{line}"};
    EventKind rpcSent{"rpc.sent", "method arguments to file line", "Sent {method} to {to}",
                      "with {arguments}|{file}:{line}"};
    EventKind rpcReceived{"rpc.received", "method arguments from sentTick lost waitedTicks file line", "Ran {method}",
                          "from {from}|sent in tick {sentTick}|{file}:{line}"};
    EventKind rpcDropped{"rpc.dropped", "method arguments reason byRouting file line", "Dropped {method}",
                         "{reason}|{file}:{line}"};
    EventKind timerSet{"timer.set", "method delay file line", "Set a timer for {method}", "{delay} ms|{file}:{line}"};
    EventKind timerFired{"timer.fired", "method repeats file line", "The timer ran {method}",
                         "{repeats?and so on in each tick}|{file}:{line}"};
    EventKind engineCall{"engine.call", "call arguments repeats file line", "Called {call}",
                         "with {arguments}|{repeats?and so on in each tick}|{file}:{line}"};
    EventKind stateSaved{"state.saved", "class bits for file line", "Saved {class} for {for}",
                         "{bits} bits|{file}:{line}"};
    EventKind stateLoaded{"state.loaded", "class bits mismatch file line", "Loaded {class}",
                          "{bits} bits|{mismatch}|{file}:{line}"};
    EventKind entitySpawned{"entity.spawned", "", "Spawned"};
    EventKind entityDeleted{"entity.deleted", "file line", "Deleted", "{file}:{line}"};
    EventKind ownerSet{"owner.set", "owner file line", "Now owned by {owner}", "{file}:{line}"};
    /// A client's value of a property, or of a member that must be the same, once nothing is under way.
    EventKind copyAgrees{"copy.agrees", "field", "{field} agrees with the server's"};
    EventKind copyDiffers{"copy.differs", "field value serverValue reason pending",
                          "{field} is {value}, and {serverValue} on the server", "{reason}|{pending} is still pending"};
    EventKind runStopped{"run.stopped", "message stack file line", "The run stopped", "{message}"};
    /// Something could not be recorded or judged, though the run goes on.
    EventKind runIncomplete{"run.incomplete", "message", "The run is incomplete", "{message}"};
    /// The lists have a line for each replication statement, and for each answer that was never asked for.
    EventKind runCoverage{"run.coverage", "count of reached missed unused",
                          "Reached {count} of {of} replication statements"};

    // From logs
    EventKind engineError{"engine.error", "channel message stack file line", "Engine error", "{message}|{file}:{line}"};
    EventKind engineWarning{"engine.warning", "channel message stack", "Engine warning", "{message}"};
    EventKind enginePrint{"engine.print", "message file line", "Printed", "{message}|{file}:{line}"};
    /// The names that the logs give for players, so that a bundle can hide them: "length:hash", with spaces between.
    EventKind logPlayers{"log.players", "hashes", "Players are named in the logs"};
    EventKind logMissing{"log.missing", "records", "Records missing from the log", "{records}"};
    /// Has all values that an entity or machine had before a later record of the same tick changed one of them again,
    /// or took the entity away.
    EventKind logOverwritten{"log.overwritten", "", ""};
};
inline constexpr CommonEvents commonEvents;

} // namespace walkerscope
