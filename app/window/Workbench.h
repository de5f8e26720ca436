#pragma once

#include "app/window/Comparisons.h"
#include "app/window/Outputs.h"
#include "inspector/model/Playback.h"

namespace walkerscope::ui {

/// All of an inspector but its widgets. It must outlive them.
struct Workbench {
    /// With no settings file it remembers nothing.
    Workbench(const Path& settings, const Path& cache)
        : preferences(settings), sources(session, analyst, preferences, cache)
    {
        session.setTheme(preferences.theme());
    }

    /// Whether all that was asked for in the background is done.
    bool isIdle()
    {
        return !analyst.worker().isBusy() && !sources.worker().isBusy() && !comparisons.worker().isBusy() &&
               !outputs.worker().isBusy();
    }

    Preferences preferences;
    Session session;
    Playback playback{session};
    Analyst analyst{session};
    Sources sources;
    Comparisons comparisons{session, sources};
    Outputs outputs{session};
};

} // namespace walkerscope::ui
