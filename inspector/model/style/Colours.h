#pragma once

#include "inspector/model/style/Theme.h"
#include "recordings/store/Recording.h"

namespace walkerscope::ui {

class Session;

/// The colours of a session's machines and entities, in the current theme.
class Colours {
public:
    explicit Colours(const Session& session) : m_session(session) {}

    QColor ofMachine(MachineId machine) const;
    /// Returns the colour declared for the entity's kind, or else its team's colour, or else an automatic colour for
    /// the entity or its kind.
    QColor ofEntity(EntityId entity) const;
    /// Call this when the session's recording is replaced.
    void forgetTeams() { m_teamIndices.clear(); }

private:
    const Session& m_session;
    mutable std::map<std::string, std::ptrdiff_t> m_teamIndices;
};

} // namespace walkerscope::ui
