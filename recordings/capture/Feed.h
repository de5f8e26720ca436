#pragma once

#include "protocol/transport/Subscriber.h"
#include "recordings/format/Index.h"

namespace walkerscope {

/// How the notice ends that holds only until all logs are heard.
inline constexpr std::string_view waitsForRecords =
    " has no @WK1 or @WK2 records yet; docs/your-game.md shows how a game prints them";

/// From a feed that knows exactly which ticks of a machine are lost, or lie between two of its launches.
struct StatedGap {
    std::string machine;
    Role role = Role::Client;
    Gap gap;
};

/// Where frames come from while they are being made: publishers, or growing logs.
class Feed {
public:
    /// What a subscriber delivers, and gaps. A Header starts a new run.
    using Delivery = std::variant<Header, Frame, FramesLost, Refusal, Rejected, StatedGap>;

    virtual ~Feed() = default;

    /// What has arrived from each origin, waiting up to `patience` for the first of it.
    virtual std::vector<std::vector<Delivery>> receive(std::chrono::milliseconds patience) = 0;
    virtual std::vector<LinkState> states() const = 0;
    /// Each origin's address or path.
    virtual std::vector<std::string> names() const = 0;
    /// To the first origin that takes control. False if none could be reached.
    virtual bool send(const Control& /*control*/) { return false; }
    virtual double speed() const { return 1; }
    /// A publisher knows nothing of the others, so a capture must work out which run its frames belong to. The
    /// remaining origins have settled that among themselves: a header on one of them begins a run for them all.
    virtual bool isPublisher(std::size_t /*origin*/) const { return false; }
    /// How long the other publishers' headers may take after the first has arrived.
    virtual std::chrono::milliseconds headerDelay() const { return std::chrono::milliseconds(500); }
};

/// Subscribes to each address. Throws Error for a malformed one.
std::unique_ptr<Feed> publisherFeed(const std::vector<std::string>& addresses, const Network& network = {});

/// The origins of both. Control goes to the first.
std::unique_ptr<Feed> joinedFeed(std::unique_ptr<Feed> first, std::unique_ptr<Feed> second);

} // namespace walkerscope
