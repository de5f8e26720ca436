#pragma once

// What crossed the network, from the links' counters and from causes that lie on another machine.

#include "recordings/store/Recording.h"

namespace walkerscope::analysis {

/// One way of a client's link. Its counters are fields of the client.
struct Channel {
    std::string_view name;   ///< As in link.NAME.sent.
    std::string_view packet; ///< What one of them is called.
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

/// By how much a counter rose in the ticks. None where it is not known at both ends, or has started again.
std::optional<std::int64_t> riseOf(const Recording& recording, MachineId client, FieldId counter, TickRange ticks);

/// A packet that changed something, or one that was lost.
struct Transfer {
    MachineId from = 0;
    MachineId to = 0;
    Tick sent = 0;
    Tick arrived = 0;            ///< For one that was lost, the tick of its sending.
    std::vector<Event> events{}; ///< What it did on arriving. None if it was lost.
    const Channel* lostOn = nullptr;
    std::int64_t lostCount = 0;
};

/// Those between the machines that are under way in any of the ticks, by their sending. It gives up after `most`.
std::vector<Transfer> transfersIn(const Recording& recording, const std::vector<MachineId>& machines, TickRange ticks,
                                  std::size_t most);

/// Where the time between a cause on one machine and its effect on another went, like "lost 4 times". Empty if it was
/// only under way, or nothing tells.
std::string reasonForDelay(const Recording& recording, const Event& cause, const Event& effect);

} // namespace walkerscope::analysis
