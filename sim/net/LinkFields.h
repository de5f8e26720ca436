#pragma once

#include "protocol/model/State.h"
#include "sim/net/Channels.h"

namespace walkerscope::sim {

/// The traffic of a link's four channels.
struct LinkTraffic {
    Traffic snapshots;
    Traffic messages;
    Traffic bodies;
    Traffic requests;
};

/// Writes a link's quality and traffic into its client's state.
inline void recordLink(State& state, const LinkQuality& quality, const LinkTraffic& traffic)
{
    namespace link = fields::link;
    const auto set = [&state](const Traffic& channel, Field<std::int64_t> sent, Field<std::int64_t> lost,
                              Field<std::int64_t> bytes) {
        state.set(sent, channel.sent);
        state.set(lost, channel.lost);
        state.set(bytes, channel.bytes);
    };
    state.set(link::latency, quality.latencyMs);
    state.set(link::jitter, quality.jitterMs);
    state.set(link::loss, quality.loss);
    set(traffic.snapshots, link::snapshots::sent, link::snapshots::lost, link::snapshots::bytes);
    set(traffic.messages, link::messages::sent, link::messages::lost, link::messages::bytes);
    set(traffic.bodies, link::bodies::sent, link::bodies::lost, link::bodies::bytes);
    set(traffic.requests, link::requests::sent, link::requests::lost, link::requests::bytes);
    state.set(link::messages::resent, traffic.messages.resent);
    state.set(link::requests::resent, traffic.requests.resent);
}

} // namespace walkerscope::sim
