#pragma once

#include "app/window/model/OutputJobs.h"

class QWidget;

namespace walkerscope::ui {

/// Opens a dialog that offers what to do with a bug report that was just saved. It does not block the window.
void showSavedReport(const SavedReport& report, QWidget* parent);

} // namespace walkerscope::ui
