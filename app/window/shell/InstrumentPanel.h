#pragma once

#include "inspector/views/cards/Card.h"

#include <QPointer>

namespace walkerscope::ui {

/// Shows an instrument in all the room that it has: in a dock, or over the whole tab.
class InstrumentPanel : public QWidget {
public:
    InstrumentPanel(Session& session, Card* card);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QPointer<Card> m_card; ///< A game's own instrument is deleted when its profile changes.
};

} // namespace walkerscope::ui
