#pragma once

#include "protocol/base/Error.h"
#include "protocol/base/Tick.h"

#include <functional>

namespace walkerscope {

class Cancelled : public Error {
public:
    Cancelled() : Error("cancelled") {}
};

/// Lets a long task report the fraction that is done, from 0 to 1. The listener may throw Cancelled to stop it.
class Progress {
public:
    Progress() = default;
    explicit Progress(std::function<void(double)> listener) : m_listener(std::move(listener)) {}

    void report(double share) const
    {
        if (m_listener)
            m_listener(share);
    }
    void report(Tick tick, TickRange range) const
    {
        report(static_cast<double>(tick - range.first) / static_cast<double>(std::max<Tick>(range.length(), 1)));
    }
    /// Returns the Progress for a step that makes up this part of the whole task.
    Progress part(double from, double to) const
    {
        return Progress([whole = *this, from, to](double share) { whole.report(from + (to - from) * share); });
    }

private:
    std::function<void(double)> m_listener;
};

} // namespace walkerscope
