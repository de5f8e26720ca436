#pragma once

#include <memory>

namespace zmq {
class context_t; // NOLINT(readability-identifier-naming)
}

namespace walkerscope {

/// A ZeroMQ context. Copies share it; both ends of an inproc:// address must use the same one.
class Network {
public:
    Network();

    zmq::context_t& context() const { return *m_context; }

private:
    std::shared_ptr<zmq::context_t> m_context;
};

} // namespace walkerscope
