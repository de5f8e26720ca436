#include "app/window/shell/Enlargement.h"

#include "app/window/shell/InstrumentPanel.h"
#include "app/window/shell/RunTab.h"
#include "inspector/views/controls/Style.h"
#include "inspector/views/timeline/RulerAndLabels.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace walkerscope::ui {

Enlargement::Enlargement(RunTab& tab, const std::string& instrument, int plot) : QWidget(&tab), m_covered(tab.panels())
{
    Session& session = tab.session();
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
        auto* panel = new InstrumentPanel(session, instrument);
        panel->setObjectName("enlargedInstrument");
        layout->addWidget(panel, 1);
        // Only the timeline's ruler is shown, for scrubbing.
        timeline->setFixedHeight(headHeight);
        layout->addWidget(timeline);
    }
    session.onChange(Session::NewRecording, this, [this] { close(); });
    session.onChange(Session::Plots, this, [this, timeline, isPlot = instrument.empty()] {
        if (isPlot && timeline->lanes().empty())
            close();
    });
    m_covered.installEventFilter(this);
    setGeometry(m_covered.geometry());
    show();
    timeline->showTicks(tab.timeline().scale().visible());
}

bool Enlargement::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        setGeometry(m_covered.geometry());
    return false;
}

} // namespace walkerscope::ui
