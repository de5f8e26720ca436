#pragma once

#include "sim/walker/machines/Authority.h"

#include <deque>

namespace walkerscope::sim {

using Authorities = std::deque<Authority>;

/// The server's record of one client.
struct Player {
    std::string name;
    Vec3 positionOnFoot;
    bool gameMaster = false;
    Link* link = nullptr;
    bool connected = true;

    bool isAboard(const Authority& walker) const { return std::ranges::count(walker.copy().values().seats, name) > 0; }

    /// Returns the position of the first walker that the player is aboard, or else the position on foot.
    Vec3 position(const Authorities& walkers) const
    {
        const auto aboard = std::ranges::find_if(walkers, [this](const Authority& walker) { return isAboard(walker); });
        return aboard == walkers.end() ? positionOnFoot : aboard->copy().root().position;
    }

    void send(Message message, const Context& server) const
    {
        const Values values = Values().add("message", Message::bodyNames[message.body.index()]).add("to", name);
        message.cause = server.about(message.walker).note(commonEvents.messageSent, message.cause, values);
        message.sentAt = server.now();
        link->messages.send(std::move(message), server.now());
    }
};

} // namespace walkerscope::sim
