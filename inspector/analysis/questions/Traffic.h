#pragma once

// Reconstructs network traffic from the links' counters, and from events whose cause is on another machine.

#include "recordings/store/Recording.h"

namespace walkerscope::analysis {

/// One channel of a client's link, in one direction. Its counters are fields of the client.
struct Channel {
    std::string_view name;   ///< As in link.NAME.sent.
    std::string_view packet; ///< The name of one packet, for messages.
    bool isToServer;
    FieldId sent;
    FieldId lost;
    FieldId bytes;
};

namespace channels {
namespace link = fields::link;
inline constexpr Channel snapshots{
    "snapshots", "snapshot", false, link::snapshots::sent.id, link::snapshots::lost.id, link::snapshots::bytes.id};
inline constexpr Channel messages{
    "messages", "message", false, link::messages::sent.id, link::messages::lost.id, link::messages::bytes.id};
inline constexpr Channel bodies{
    "bodies", "body update", true, link::bodies::sent.id, link::bodies::lost.id, link::bodies::bytes.id};
inline constexpr Channel requests{
    "requests", "request", true, link::requests::sent.id, link::requests::lost.id, link::requests::bytes.id};
inline constexpr std::array all{snapshots, messages, bodies, requests};
} // namespace channels

bool isTrafficCounter(std::string_view field);

/// Returns how much a counter rose in the ticks; nothing if it is unknown at either end, or was reset.
std::optional<std::int64_t> riseOf(const Recording& recording, MachineId client, FieldId counter, TickRange ticks);

/// A packet that changed something, or one that was lost.
struct Transfer {
    MachineId from = 0;
    MachineId to = 0;
    Tick sent = 0;
    Tick arrived = 0;            ///< For a lost packet, the tick at which it was sent.
    std::vector<Event> events{}; ///< The events that its arrival caused. Empty if it was lost.
    const Channel* lostOn = nullptr;
    std::int64_t lostCount = 0;
};

/// Returns the transfers between the machines that are in flight in any of the ticks, sorted by the tick of sending.
/// Stops after `most`.
std::vector<Transfer> transfersIn(const Recording& recording, const std::vector<MachineId>& machines, TickRange ticks,
                                  std::size_t most);

/// Explains the delay between a cause on one machine and its effect on another, such as "lost 4 times". Empty if the
/// packet was only in flight, or the reason is unknown.
std::string reasonForDelay(const Recording& recording, const Event& cause, const Event& effect);

} // namespace walkerscope::analysis
