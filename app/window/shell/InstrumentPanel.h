#pragma once

#include "inspector/views/cards/InstrumentView.h"

namespace walkerscope::ui {

/// Shows an instrument in all the room that it has: in a dock, or over the whole tab.
class InstrumentPanel : public InstrumentView {
public:
    /// `instrument` must be one of instrumentNames().
    InstrumentPanel(Session& session, const std::string& instrument);

private:
    /// Follows a game's own instrument when its declaration changes or goes.
    void followDeclaration();

    std::optional<CardDeclaration> m_declared;
};

} // namespace walkerscope::ui
