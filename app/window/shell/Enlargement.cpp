#include "app/window/shell/Enlargement.h"

#include "app/window/shell/MainWindow.h"
#include "inspector/model/Expressions.h"
#include "inspector/views/controls/Style.h"
#include "inspector/views/timeline/RulerAndLabels.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPointer>
#include <QPushButton>
#include <QToolBar>

namespace walkerscope::ui {

namespace {

class LargeCard : public QWidget {
public:
    LargeCard(Session& session, Card* card) : m_card(card)
    {
        setObjectName("enlargedCard");
        session.onChange(Session::Everything, this, [this] { update(); });
        connect(&session.expressions(), &Expressions::ready, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        if (m_card)
            m_card->paintEnlarged(painter, rect().adjusted(12, 0, -12, -12));
    }

private:
    QPointer<Card> m_card; ///< A game's own card is deleted when its profile changes.
};

} // namespace

Enlargement::Enlargement(MainWindow& window, const std::string& instrument, int plot)
    : QWidget(&window), m_window(window)
{
    Session& session = window.model().session;
    setObjectName("enlargement");
    setAttribute(Qt::WA_DeleteOnClose);
    setAutoFillBackground(true);
    QPushButton* back = button("Back (Esc)", "enlargementBack", [this] { close(); });
    back->setShortcut(Qt::Key_Escape);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 4, 0);
    layout->addWidget(back, 0, Qt::AlignRight);
    auto* timeline = new Timeline(session);
    timeline->setObjectName("enlargedTimeline");
    timeline->showOnlyPlot(instrument.empty() ? plot : -1);
    if (instrument.empty()) {
        layout->addWidget(timeline, 1);
    } else {
        layout->addWidget(new LargeCard(session, window.viewportArea().card(instrument)), 1);
        // Only the timeline's ruler is shown, for scrubbing.
        timeline->setFixedHeight(headHeight);
        layout->addWidget(timeline);
    }
    session.onChange(Session::NewRecording, this, [this] { close(); });
    session.onChange(Session::Plots, this, [this, timeline, isPlot = instrument.empty()] {
        if (isPlot && timeline->lanes().empty())
            close();
    });
    window.installEventFilter(this);
    cover();
    show();
    timeline->showTicks(window.timeline().scale().visible());
}

void Enlargement::cover()
{
    setGeometry(m_window.rect().adjusted(0, m_window.findChild<QToolBar*>("transport")->geometry().bottom() + 1, 0, 0));
}

bool Enlargement::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        cover();
    return false;
}

} // namespace walkerscope::ui
