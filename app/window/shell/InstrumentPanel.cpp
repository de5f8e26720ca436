#include "app/window/shell/InstrumentPanel.h"

#include "inspector/views/cards/DeclaredInstrument.h"

namespace walkerscope::ui {

InstrumentPanel::InstrumentPanel(Session& session, const std::string& instrument)
    : InstrumentView(session, makeInstrument(session, instrument))
{
    setMinimumSize(140, 100);
    followDeclaration();
    session.onChange(Session::NewRecording | Session::Selection, this, [this] { followDeclaration(); });
}

void InstrumentPanel::followDeclaration()
{
    const std::vector<CardDeclaration>& all = session().header().declarations.cards;
    const auto found = std::ranges::find(all, drawing().name(), instrumentOf);
    std::optional<CardDeclaration> declared = m_declared;
    if (found != all.end())
        declared = *found;
    else if (declared)
        declared->rows.clear();
    if (std::exchange(m_declared, declared) != declared && declared)
        setDrawing(std::make_unique<DeclaredInstrument>(session(), *declared));
}

} // namespace walkerscope::ui
