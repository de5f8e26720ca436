#pragma once

#include "inspector/analysis/expression/Scan.h"
#include "inspector/analysis/questions/Diff.h"

#include <QString>

namespace walkerscope::ui {

/// Another run, shown as ghosts and second curves.
struct OtherRun {
    std::shared_ptr<const Recording> recording;
    QString label;
    std::optional<analysis::Difference> firstDifference;
    Tick shift = 0;     ///< Add this to a displayed tick to get the other run's tick.
    QString settings{}; ///< The settings in which the runs differ; empty if that is not known.
    QString outcome{};  ///< What the entities do differently.
    QString findings{}; ///< The findings that went or came.

    // These match the machine, entity and field of the `shown` recording by name.
    std::optional<analysis::Subject> counterpartOf(analysis::Subject subject, const Recording& shown) const;
    std::optional<Series> counterpartOf(const Series& series, const Recording& shown) const;
};

} // namespace walkerscope::ui
