#pragma once

#include "recordings/store/Files.h"

#include <QStandardPaths>

namespace walkerscope::ui {

/// Returns Walkerscope's subfolder of a standard per-user folder. The environment variable overrides the standard
/// folder, on every operating system.
inline Path ownFolder(QStandardPaths::StandardLocation location, const char* variable)
{
    const Path moved = qEnvironmentVariable(variable).toStdString();
    const Path folder = moved.is_absolute() ? moved : Path(QStandardPaths::writableLocation(location).toStdString());
    return (folder / "walkerscope").make_preferred();
}

} // namespace walkerscope::ui
