#pragma once

#include "app/window/model/Comparisons.h"
#include "app/window/model/OutputJobs.h"
#include "app/window/source/ScriptModel.h"
#include "inspector/model/Playback.h"

namespace walkerscope::ui {

/// The state of one inspector window, without its widgets. It must outlive them.
struct RunModel {
    /// With no settings file it remembers nothing.
    RunModel(const Path& settings, const Path& cache)
        : preferences(settings), sources(session, checks, preferences, cache)
    {
        Theme::setCurrent(preferences.theme());
    }

    /// Returns whether all background work is done.
    bool isIdle()
    {
        return !(session.isGrowing() ? checks.worker().isBusy() : checks.isBusy()) && !sources.worker().isBusy() &&
               !sources.profile().worker().isBusy() && !comparisons.worker().isBusy() && !outputs.worker().isBusy() &&
               !scripts.isBusy();
    }

    Preferences preferences;
    Session session;
    Playback playback{session};
    BackgroundChecks checks{session};
    SourceOpener sources;
    Comparisons comparisons{session, sources};
    OutputJobs outputs{session};
    ScriptModel scripts{session, sources};
};

} // namespace walkerscope::ui
