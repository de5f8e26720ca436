#pragma once

#include "app/reports/BugReport.h"
#include "app/reports/page/Replay.h"

namespace walkerscope {

/// A bundle that lacks only its screenshot and the page that shows it. A screenshot that is taken of this bundle can
/// show nothing that the bundle leaves out.
struct PreparedBundle {
    Bundle bundle;
    ReportContent content;
    analysis::Verdict verdict;      ///< As the bundle has it.
    std::uint64_t leftOutLines = 0; ///< The number of lines of free text that are left out.
};

// These functions throw Error.
PreparedBundle prepareBundle(const Recording& recording, const BugReport& report, const Progress& progress = {});
/// Adds the screenshot and the HTML report. `screenshot` is a PNG, or empty. Without `makeReplay`, the page shows only
/// the playhead's tick.
Bundle finishBundle(PreparedBundle prepared, const Bytes& screenshot, const ReplayMaker& makeReplay,
                    const Progress& progress = {});
/// Calls prepareBundle() and finishBundle(), with the report's own screenshot.
Bundle makeBundle(const Recording& recording, const BugReport& report, const ReplayMaker& makeReplay = {});

/// Returns whether the file's name asks for the page alone, in place of a zip.
bool namesAPage(const Path& path);
/// Returns BugReport::bundleName for this output. A page that is written alone names `origin`, the bundle that it is
/// made from, which may be empty.
std::string bundleNameFor(const Path& output, const Path& origin);
/// Writes the bundle as a zip, or only its page if namesAPage() says so.
void saveBundleOrPage(const Bundle& bundle, const Path& path);

/// Returns a sentence like "5 lines of log text are left out, as no finding depends on them".
std::string leftOutText(std::uint64_t lines);

} // namespace walkerscope
