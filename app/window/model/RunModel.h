#pragma once

#include "app/window/model/Comparisons.h"
#include "app/window/model/OutputJobs.h"
#include "app/window/model/SourceOpener.h"
#include "app/window/proof/HuntModel.h"
#include "app/window/proof/ModCheckModel.h"
#include "app/window/proof/VerifyModel.h"
#include "app/window/source/ScriptModel.h"
#include "app/window/source/TestModel.h"
#include "inspector/model/Expressions.h"
#include "inspector/model/Playback.h"
#include "inspector/model/history/Navigation.h"
#include "inspector/model/history/UndoHistory.h"

#include <QDeadlineTimer>

namespace walkerscope::ui {

/// The state of one run's tab, without its widgets. It must outlive them.
struct RunModel {
    RunModel(Preferences& shared, const Path& cache) : preferences(shared), sources(session, checks, shared, cache) {}

    /// How long to wait for a moment in which a growing run has no background work at all.
    static constexpr std::chrono::seconds usualPatience{3};

    /// Returns whether all background work is done. Each new frame starts more, so on a busy computer a growing run is
    /// never without any. Once `patience` has expired, only the jobs that the user waits for count in such a run.
    bool isIdle(QDeadlineTimer patience) const
    {
        if (session.isGrowing() && patience.hasExpired())
            return !session.activity().awaited();
        return !session.activity().isBusy() && !session.expressions().isBusy() &&
               (session.isGrowing() || !checks.isBusy());
    }

    Preferences& preferences;
    Session session;
    Playback playback{session};
    Navigation navigation{session};
    UndoHistory undo{session};
    BackgroundChecks checks{session};
    SourceOpener sources;
    Comparisons comparisons{session, sources};
    OutputJobs outputs{session};
    ScriptModel scripts{session, sources};
    TestModel tests{session, sources, scripts};
    HuntModel hunts{session, sources};
    ModCheckModel modCheck{session, sources, scripts};
    VerifyModel proofs{session, sources};
};

} // namespace walkerscope::ui
