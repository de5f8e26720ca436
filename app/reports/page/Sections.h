#pragma once

#include "app/reports/page/Replay.h"

namespace walkerscope::page {

// The parts of report.html, as HTML. Each is empty if it has nothing to show.

// In StorySections.cpp.
std::string opening(const ReportContent& content);
std::string findings(const ReportContent& content);
std::string chain(const ReportContent& content);
std::string bookmarks(const ReportContent& content);
std::string events(const ReportContent& content);
std::string reproduction(const ReportContent& content);
std::string facts(const ReportContent& content);

// In ValueSections.cpp.
std::string values(const ReportContent& content);
std::string plots(const ReportContent& content, const Recording& recording);

// In PlayerSections.cpp.
/// Returns the 3D view and the instrument.
std::string stage(const ReportContent& content, const Replay& replay);
/// Returns the buttons and the timeline.
std::string transport(const ReportContent& content, const Recording& recording);

} // namespace walkerscope::page
