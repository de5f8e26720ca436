#pragma once

#include "app/reports/ReportContent.h"

namespace walkerscope {

// Pieces of HTML that the parts of the page share. Their arguments are plain text, except for `body`.

/// Returns a section with a heading; empty if the body is.
std::string section(const char* id, const std::string& heading, const std::string& body);
std::string remark(const std::string& text);
/// Returns the CSS class that colours a machine, by its index in Recording::machineOrder().
std::string machineClass(std::size_t index);
std::string machineClass(const ReportContent& content, const std::string& machine);
std::string machineLabel(const ReportContent& content, std::size_t index);
/// Returns the attribute of a link that moves the playhead, and shows the machine if one is named. Empty for a tick
/// outside the clip.
std::string linkTo(const ReportContent& content, Tick tick, const std::string& machine = {});
/// Returns how far along the ticks the middle of this one is, from 0 to 100.
double percentAlong(TickRange ticks, Tick tick);

} // namespace walkerscope
