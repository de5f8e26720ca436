#pragma once

#include "app/reports/BugReport.h"
#include "app/reports/ReportContent.h"

namespace walkerscope {

/// A bundle that lacks only its screenshot and the page that shows it. A picture that is taken of this one can show
/// nothing that the bundle leaves out.
struct PreparedBundle {
    Bundle bundle;
    ReportContent content;
    std::uint64_t leftOutLines = 0; ///< Of free text.
};

// These throw Error.
PreparedBundle prepareBundle(const Recording& recording, const BugReport& report, const Progress& progress = {});
/// `screenshot` is a PNG, or empty.
Bundle finishBundle(PreparedBundle prepared, const Bytes& screenshot);
/// Both steps, with the report's own screenshot.
Bundle makeBundle(const Recording& recording, const BugReport& report, const Progress& progress = {});

/// Like "5 lines of log text are left out, as no finding rests on them".
std::string leftOutText(std::uint64_t lines);

} // namespace walkerscope
