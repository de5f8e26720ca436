#pragma once

#include "protocol/model/Messages.h"
#include "protocol/transport/Address.h"
#include "protocol/transport/Network.h"

#include <chrono>

namespace walkerscope {

struct PublisherOptions {
    std::string address = defaultAddress;
    bool allowRemote = false;
    std::size_t backlogBytes = std::size_t{256} << 20;
    Network network;
    /// How long closing may wait for subscribers that are behind.
    std::chrono::milliseconds farewell{1000};
};

/// A control message, and whom to answer if it is refused.
struct ControlRequest {
    Control control;
    std::string sender;
};

/// Offers a run to any number of subscribers. Frames go into a bounded backlog, from which a thread of its own
/// serves each subscriber at that subscriber's pace, so publishing never waits for the network.
/// All functions may be called from any one thread at a time.
class Publisher {
public:
    /// Binds the address. Throws Error.
    explicit Publisher(PublisherOptions options = {});
    ~Publisher();

    /// The bound address, with the real port where "*" was given.
    const std::string& address() const;

    /// Starts a run, in place of any earlier one. Stamps a header that has no run id. Throws Error for one that is
    /// not valid.
    void beginRun(Header header, RunState state = RunState::Running);
    /// Throws BadFrame for one that subscribers would reject.
    void publish(const Frame& frame);
    void setState(RunState state, double speed = 1);

    /// The control messages that have arrived, waiting up to `patience` for the first.
    std::vector<ControlRequest> takeControl(std::chrono::microseconds patience = {});
    void refuse(const ControlRequest& request, const std::string& reason);

private:
    class Service;
    std::unique_ptr<Service> m_service;
};

} // namespace walkerscope
