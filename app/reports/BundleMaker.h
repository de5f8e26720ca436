#pragma once

#include "app/reports/BugReport.h"
#include "app/reports/ReportContent.h"

namespace walkerscope {

/// A bundle that lacks only its screenshot and the page that shows it. A screenshot that is taken of this bundle can
/// show nothing that the bundle leaves out.
struct PreparedBundle {
    Bundle bundle;
    ReportContent content;
    std::uint64_t leftOutLines = 0; ///< The number of lines of free text that are left out.
};

// These functions throw Error.
PreparedBundle prepareBundle(const Recording& recording, const BugReport& report, const Progress& progress = {});
/// Adds the screenshot and the HTML report. `screenshot` is a PNG, or empty.
Bundle finishBundle(PreparedBundle prepared, const Bytes& screenshot);
/// Calls prepareBundle() and finishBundle(), with the report's own screenshot.
Bundle makeBundle(const Recording& recording, const BugReport& report, const Progress& progress = {});

/// Returns a sentence like "5 lines of log text are left out, as no finding depends on them".
std::string leftOutText(std::uint64_t lines);

} // namespace walkerscope
