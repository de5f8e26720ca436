#pragma once

#include "protocol/codec/Codec.h"

#include <deque>
#include <memory>

namespace walkerscope {

/// A size-limited buffer of a run's newest encoded frames, indexed by sequence number. It always keeps the last frame.
class Backlog {
public:
    using Message = std::shared_ptr<const Bytes>;

    explicit Backlog(std::size_t capacity) : m_capacity(capacity) {}

    void push(Message message)
    {
        m_bytes += message->size();
        m_messages.push_back(std::move(message));
        for (; m_bytes > m_capacity && m_messages.size() > 1; ++m_oldest) {
            m_bytes -= m_messages.front()->size();
            m_messages.pop_front();
        }
    }

    void clear() { *this = Backlog(m_capacity); }
    std::uint64_t oldest() const { return m_oldest; }
    std::uint64_t end() const { return m_oldest + m_messages.size(); }
    const Message& at(std::uint64_t sequence) const { return m_messages[sequence - m_oldest]; }

private:
    std::size_t m_capacity;
    std::size_t m_bytes = 0;
    std::uint64_t m_oldest = 0;
    std::deque<Message> m_messages;
};

} // namespace walkerscope
