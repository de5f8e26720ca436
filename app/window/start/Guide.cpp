#include "app/window/start/Guide.h"

#include "app/window/menus/Menus.h"
#include "app/window/shell/RunTab.h"
#include "inspector/views/controls/Style.h"

#include <QToolTip>
#include <QVBoxLayout>

namespace walkerscope::ui {

namespace {

constexpr std::array<std::pair<const char*, const char*>, 5> guideTexts{{
    {"Drag along the timeline",
     "Walkerscope records what a game's server and every client believed at each tick, and finds where they disagree. "
     "This is a live match of mechs. Drag to go back in time: it keeps recording."},
    {"See it as a client does",
     "The viewport shows what one machine believes. Click c1 to see the same moment on that client."},
    {"Read an instrument",
     "Each instrument explains one system of the selected walker, at the playhead. Rest the mouse on a row of this "
     "one for the details."},
    {"Click a finding", "Checks run all the time. They find two bugs when c2 joins, 21 s in. Click one: State marks "
                        "the wrong values, and Why "
                        "follows their causes across the machines."},
    {"Export a bug report", "Replay shows the bug in a loop, and Why tells how it came about. The blue button at the "
                            "top puts the finding, its recording and "
                            "a page that explains it into one file for a colleague."},
}};

/// Returns a place for a box of this size beside the target, inside the bounds.
QPoint placeBeside(const QRect& target, QSize size, const QRect& bounds)
{
    constexpr int gap = 12;
    const int x =
        std::clamp(target.center().x() - size.width() / 2, gap, std::max(gap, bounds.width() - size.width() - gap));
    const int y = std::clamp(target.top(), gap, std::max(gap, bounds.height() - size.height() - gap));
    const QPoint below(x, target.bottom() + gap);
    const QPoint right(target.right() + gap, y);
    const QPoint above(x, target.top() - gap - size.height());
    const QPoint left(target.left() - gap - size.width(), y);
    const bool isTall = target.height() > 60;
    for (const QPoint place : {isTall ? right : below, isTall ? left : right, above, below}) {
        if (bounds.contains(QRect(place, size)))
            return place;
    }
    return {x, y};
}

} // namespace

Guide::Guide(RunTab& tab)
    : QFrame(&tab), m_tab(tab), m_count(plainLabel({}, "muted")), m_title(plainLabel({}, "title")),
      m_text(wrappedLabel({}, "")), m_next(button({}, "guideNext", [this] { begin(m_step + 1); })),
      m_ring(new QWidget(&tab))
{
    setObjectName("guide");
    setProperty("role", "card");
    setAccessibleName("Guided tour");
    setFixedWidth(330);
    m_count->setObjectName("guideCount");
    m_ring->setObjectName("guideRing");
    m_ring->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_ring->setAttribute(Qt::WA_StyledBackground);
    auto* head = new QHBoxLayout;
    head->addWidget(m_title, 1);
    head->addWidget(m_count);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(button("Close the guide", "guideClose", [this] { begin(StepCount); }));
    buttons->addStretch();
    buttons->addWidget(m_next);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 12, 14, 12);
    column->addLayout(head);
    column->addWidget(m_text);
    column->addLayout(buttons);

    Session& session = tab.session();
    connect(&session, &Session::sought, this, [this] { finish(Scrub); });
    connect(tab.menus().action("bundle"), &QAction::triggered, this, [this] { finish(Export); });
    session.onChange(Session::Selection, this, [this, &session] {
        if (session.view().machine != m_firstMachine)
            finish(SwitchMachine);
    });
    session.onChange(Session::Focus, this, [this, &session] {
        // Whoever has found a finding by themselves is past the steps before it.
        if (session.focusedFinding() && m_step < Export)
            begin(Export);
    });
    m_clock.setInterval(200);
    connect(&m_clock, &QTimer::timeout, this, &Guide::follow);
    tab.model().preferences.setHasSeenGuide();
    begin(Scrub);
    show();
}

Guide::~Guide()
{
    delete m_ring;
}

void Guide::showEvent(QShowEvent*)
{
    m_clock.start();
}

void Guide::hideEvent(QHideEvent*)
{
    m_clock.stop();
    m_ring->hide();
}

void Guide::finish(Step step)
{
    if (m_step == step)
        begin(step + 1);
}

void Guide::begin(int step)
{
    m_step = step;
    if (step == StepCount) {
        hurryToFinding(false);
        hide();
        deleteLater();
        return;
    }
    QToolTip::hideText();
    m_firstMachine = m_tab.session().view().machine;
    m_count->setText(qformat("{} of {}", step + 1, static_cast<int>(StepCount)));
    m_title->setText(guideTexts.at(step).first);
    m_text->setText(guideTexts.at(step).second);
    m_next->setText(step == Export ? "Done" : "Skip this step");
    setAccessibleDescription(m_title->text() + ". " + m_text->text());
    constexpr std::array panels{"timeline", "viewport", "viewport", "findings", "findings"};
    m_tab.layouts().reveal(panels.at(step));
    follow();
}

QWidget* Guide::target() const
{
    ViewportArea& area = m_tab.viewportArea();
    switch (m_step) {
    case Scrub: return &m_tab.timeline();
    case SwitchMachine: return &area.viewBar();
    case OpenFinding: return m_tab.panels().dock("findings");
    case Export: return m_tab.findChild<QWidget*>("bundleButton");
    default: break;
    }
    for (const QString& name : area.instruments()) {
        if (Card* card = area.card(name.toStdString()); card->isVisible() && card->height() > Card::titleHeight)
            return card;
        if (Dock* dock = m_tab.panels().dock(name); dock && dock->isInFront())
            return dock;
    }
    return &area;
}

void Guide::hurryToFinding(bool isWanted)
{
    Session& session = m_tab.session();
    const bool hurries = isWanted && session.verdict().findings.empty() && session.isGrowing();
    if (std::exchange(m_isHurrying, hurries) == hurries)
        return;
    session.send({Control::Command::Speed, hurries ? Playback::fastest : 1});
    if (hurries)
        m_tab.model().playback.toEnd();
}

void Guide::follow()
{
    constexpr int beatsToRead = 12;
    constexpr int thickness = 2;
    hurryToFinding(m_step == OpenFinding);
    const QWidget* control = target();
    const QRect area(m_tab.mapFromGlobal(control->mapToGlobal(QPoint())), control->size());
    const QRect outer = area.adjusted(-thickness, -thickness, thickness, thickness) & m_tab.rect();
    if (m_ring->geometry() != outer) {
        m_ring->setGeometry(outer);
        m_ring->setMask(QRegion(m_ring->rect()) -
                        m_ring->rect().adjusted(thickness, thickness, -thickness, -thickness));
    }
    m_ring->setVisible(control->isVisible());
    m_ring->raise();
    resize(width(), heightForWidth(width()));
    // The last step must not cover the panels that explain the finding.
    const QPoint corner = m_tab.rect().bottomRight() - rect().bottomRight() - QPoint(8, 4);
    move(m_step == Export ? corner : placeBeside(area, size(), m_tab.rect()));
    raise();
    if (m_step == ReadInstrument && control->underMouse() && ++m_hoverCount == beatsToRead)
        finish(ReadInstrument);
}

} // namespace walkerscope::ui
