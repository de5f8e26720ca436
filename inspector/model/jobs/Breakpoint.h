#pragma once

#include "inspector/model/Playback.h"
#include "inspector/model/Session.h"
#include "inspector/model/jobs/Worker.h"

namespace walkerscope::ui {

/// Watches a live source for the ticks at which a condition becomes true.
class Breakpoint : public QObject {
    Q_OBJECT

public:
    enum class Action {
        Pause, ///< Stops the playhead at that tick, and also the source if it accepts control commands.
        Bookmark,
    };

    Breakpoint(Session& session, const Playback& playback, Action action);

    /// Sets the condition; empty text clears it. Throws ExpressionError, which also leaves it cleared.
    void setCondition(const std::string& text);
    void setPausesOnFindings(bool pauses) { m_onFindings = pauses; }

private:
    struct Searcher;

    void lookForCondition();
    void act(const std::vector<analysis::Match>& newMatches);
    void lookForFindings();
    bool mayPause() const;
    void pauseSource();

    Session& m_session;
    const Playback& m_playback;
    Action m_action;
    std::string m_text;
    std::shared_ptr<Searcher> m_searcher; ///< Used on the worker's thread.
    Tick m_searchedUpTo = -1;
    bool m_onFindings = false;
    std::vector<analysis::Finding> m_knownFindings;
    Worker m_worker{m_session.activity()};
};

} // namespace walkerscope::ui
