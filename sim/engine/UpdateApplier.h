#pragma once

#include <array>
#include <functional>
#include <vector>

namespace walkerscope::sim {

enum class CallbackOrder { AfterAll, PerValue };
inline constexpr std::array callbackOrderNames{"after-all", "per-value"};

/// Applies the values of one update to a copy, one by one, and runs the callbacks of the values that changed: either
/// right after each value, or all together at the end.
class UpdateApplier {
public:
    explicit UpdateApplier(CallbackOrder order) : m_order(order) {}

    /// `held` may be a std::tie of several values that are replicated together.
    template <typename Held, typename Received, typename Callback>
    void apply(Held&& held, const Received& received, Callback callback)
    {
        if (held == received)
            return;
        held = received;
        if (m_order == CallbackOrder::PerValue)
            callback();
        else
            m_waiting.emplace_back(callback);
    }

    void finish()
    {
        for (const auto& callback : m_waiting)
            callback();
    }

private:
    CallbackOrder m_order;
    std::vector<std::function<void()>> m_waiting;
};

} // namespace walkerscope::sim
