#pragma once

#include "recordings/store/Files.h"

#include <QStandardPaths>

namespace walkerscope::ui {

/// Ours, in one of the system's folders for this user. The variable moves that folder, on every system.
inline Path ownFolder(QStandardPaths::StandardLocation location, const char* variable)
{
    const Path moved = qEnvironmentVariable(variable).toStdString();
    const Path folder = moved.is_absolute() ? moved : Path(QStandardPaths::writableLocation(location).toStdString());
    return (folder / "walkerscope").make_preferred();
}

} // namespace walkerscope::ui
