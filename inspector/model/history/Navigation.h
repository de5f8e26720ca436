#pragma once

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// Back and Forward through the places that the user has gone to: the playhead, the machine and the selection. Playing,
/// stepping and dragging make no entries.
class Navigation : public QObject {
    Q_OBJECT

public:
    explicit Navigation(Session& session);

    bool canGoBack() const { return !m_behind.empty(); }
    bool canGoForward() const { return !m_ahead.empty(); }
    void goBack() { go(m_behind, m_ahead); }
    void goForward() { go(m_ahead, m_behind); }

signals:
    void changed();

private:
    struct Place {
        Tick tick = 0;
        EntityId entity = noEntity;
        MachineId machine = -1;
        ViewMode mode = ViewMode::Single;
        std::vector<std::string> beside;

        bool operator==(const Place&) const = default;
    };

    Place present() const;
    /// Notes that the place is about to change. All changes until the next event count as one.
    void leave();
    void arrive();
    void go(std::vector<Place>& from, std::vector<Place>& to);

    Session& m_session;
    std::vector<Place> m_behind;
    std::vector<Place> m_ahead;
    Place m_here;
    bool m_isLeaving = false;
    bool m_isRetracing = false;
};

} // namespace walkerscope::ui
