#pragma once

#include <QString>

namespace walkerscope::ui {

// Where the files lie that were installed with the program. They are found from the program's own folder, and the
// build folder has links to them in the same places.

QString manualFolder();
QString examplesFolder();
QString ballGameProgram();

} // namespace walkerscope::ui
