#pragma once

#include "inspector/analysis/checks/Explanation.h"
#include "recordings/store/Recording.h"

namespace walkerscope::analysis {

/// Where a finding can be seen in its recording: which values are wrong, and which ticks show them going wrong. The
/// recording must outlive it.
class Fault {
public:
    Fault(const Recording& recording, const Finding& finding);

    /// Returns whether the finding's machine has a wrong value for the series at the tick.
    bool isWrong(const Series& series, Tick tick) const;
    /// Returns the first field that is wrong at the finding's tick, or else the first that goes wrong after it; null if
    /// none does.
    const FieldInfo* firstWrongField() const;
    /// Returns the ticks from just before the finding's cause until the difference is plain.
    TickRange replayTicks() const;

private:
    /// Returns how far the value is from the server's: 0 if they agree, 1 if they differ and are not numbers.
    double distanceAt(const Series& series, Tick tick) const;
    /// Returns the first tick at which the series is nearly as far from the server's as it gets.
    Tick plainAt(const Series& series) const;

    const Recording& m_recording;
    Explanation::Marks m_marks;
    TickRange m_ticks; ///< The ticks after the finding in which a difference is put down to it.
    Tick m_causeTick;
    std::vector<Series> m_series;
};

} // namespace walkerscope::analysis
