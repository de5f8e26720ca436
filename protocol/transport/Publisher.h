#pragma once

#include "protocol/model/Messages.h"
#include "protocol/transport/Address.h"
#include "protocol/transport/Network.h"

#include <chrono>

namespace walkerscope {

struct PublisherOptions {
    std::string address = defaultAddress;
    bool allowRemote = false;
    std::size_t backlogBytes = defaultBacklogBytes;
    Network network;
    /// How long closing may wait for subscribers that are behind.
    std::chrono::milliseconds farewell{1000};
};

/// A control message, with the sender to reply to if it is refused.
struct ControlRequest {
    Control control;
    std::string sender;
};

/// Publishes a run to any number of subscribers. Frames go into a bounded backlog, and a background thread serves each
/// subscriber at its own pace, so publishing never waits for the network. Functions may be called from any thread, but
/// only from one at a time.
class Publisher {
public:
    /// Binds the address. Throws Error.
    explicit Publisher(PublisherOptions options = {});
    ~Publisher();

    /// Returns the bound address, with the real port where "*" was given.
    const std::string& address() const;

    /// Starts a run, replacing any earlier one. A header without a run id gets a new id and start time. Throws Error
    /// for an invalid header.
    void beginRun(Header header, RunState state = RunState::Running);
    /// Throws BadFrame for a frame that subscribers would reject.
    void publish(const Frame& frame);
    void setState(RunState state, double speed = 1);

    /// Returns the control messages that have arrived. Waits up to `timeout` for the first.
    std::vector<ControlRequest> takeControl(std::chrono::microseconds timeout = {});
    void refuse(const ControlRequest& request, const std::string& reason);

private:
    class Service;
    std::unique_ptr<Service> m_service;
};

} // namespace walkerscope
