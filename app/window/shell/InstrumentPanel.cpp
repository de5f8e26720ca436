#include "app/window/shell/InstrumentPanel.h"

#include "inspector/model/Expressions.h"

namespace walkerscope::ui {

InstrumentPanel::InstrumentPanel(Session& session, Card* card) : m_card(card)
{
    setAccessibleName(card->accessibleName());
    setMinimumSize(140, 100);
    session.onChange(Session::Everything, this, [this] { update(); });
    connect(&session.expressions(), &Expressions::ready, this, qOverload<>(&QWidget::update));
}

void InstrumentPanel::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    if (m_card)
        m_card->paintEnlarged(painter, rect().adjusted(12, 0, -12, -8));
}

} // namespace walkerscope::ui
