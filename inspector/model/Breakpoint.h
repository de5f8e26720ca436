#pragma once

#include "inspector/model/Playback.h"
#include "inspector/model/Session.h"
#include "inspector/model/Worker.h"

namespace walkerscope::ui {

/// Watches a live source for the ticks in which a condition begins to hold.
class Breakpoint : public QObject {
    Q_OBJECT

public:
    enum class Action {
        Pause, ///< Stops the playhead there, and the source too if it takes control.
        Bookmark,
    };

    Breakpoint(Session& session, const Playback& playback, Action action);

    /// Empty for none. Throws ExpressionError, and then has none.
    void setCondition(const std::string& text);
    void setPausesOnFindings(bool pauses) { m_onFindings = pauses; }

private:
    struct Lookout;

    void lookForCondition();
    void act(const std::vector<analysis::Match>& beginnings);
    void lookForFindings();
    bool mayPause() const;
    void pauseSource();

    Session& m_session;
    const Playback& m_playback;
    Action m_action;
    std::string m_text;
    std::shared_ptr<Lookout> m_lookout; ///< Used on the worker's thread.
    Tick m_lookedUpTo = -1;
    bool m_onFindings = false;
    std::vector<analysis::Finding> m_known;
    Worker m_worker;
};

} // namespace walkerscope::ui
