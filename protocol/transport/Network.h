#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace zmq {
class context_t; // NOLINT(readability-identifier-naming)
}

namespace walkerscope {

/// A ZeroMQ context, and the clock for all timeouts. Copies share them; both ends of an inproc:// address must use the
/// same context.
class Network {
public:
    using Clock = std::chrono::steady_clock;

    Network();
    /// Uses another clock, such as one that a test sets. Any thread may call `now`.
    explicit Network(std::function<Clock::time_point()> now);

    zmq::context_t& context() const { return *m_context; }
    Clock::time_point now() const { return m_now(); }

private:
    std::shared_ptr<zmq::context_t> m_context;
    std::function<Clock::time_point()> m_now;
};

} // namespace walkerscope
