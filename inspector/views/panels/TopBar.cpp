#include "inspector/views/panels/TopBar.h"

#include "inspector/analysis/text/NumberText.h"
#include "inspector/views/controls/Style.h"

#include <QAction>
#include <QHBoxLayout>
#include <QMenu>
#include <QPainter>
#include <fmt/ranges.h>

namespace walkerscope::ui {
namespace {

QString speedText(double speed)
{
    const double size = std::abs(speed);
    const std::string factor = size < 1 ? fmt::format("1/{:g}", 1 / size) : fmt::format("{:g}", size);
    return qformat("{}{}×", speed < 0 ? "−" : "", factor);
}

/// Returns the colour of the dot before the source's state.
QColor colourOfLink(std::optional<LinkState> link, const Theme& theme)
{
    if (link == LinkState::Running)
        return theme.machines[1];
    if (link == LinkState::Stale)
        return theme.warning;
    return link == LinkState::Paused ? theme.accent : theme.faint;
}

const char* stateNameOf(const Source& source)
{
    constexpr std::array linkStates{"Connecting", "Live", "Paused", "Stale", "Ended"};
    if (source.link)
        return linkStates[static_cast<std::size_t>(*source.link)];
    if (source.bundle)
        return "Bundle";
    return source.name.isEmpty() ? "Nothing open" : "File";
}

/// The index of Play among the playback buttons.
constexpr std::size_t playButtonIndex = 2;

/// Shows the source and its state. It and Clock paint their own text, because a QLabel would lay out the whole bar
/// again on every tick.
class SourcePill : public QWidget {
public:
    SourcePill(const Session& session, const Playback& playback) : m_session(session), m_playback(playback)
    {
        setObjectName("source");
        setFixedHeight(26);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        const auto refresh = [this] {
            const auto [state, detail] = describeSource(m_session, m_playback);
            if (const QString text = state + ' ' + detail; text != accessibleDescription()) {
                setAccessibleDescription(text);
                setToolTip(plainToolTip(
                    detail + (m_session.source().file.empty() ? "" : '\n' + qs(m_session.source().file.string()))));
                update();
            }
        };
        session.onChange(Session::Link | Session::Growth | Session::Playhead, this, refresh);
        connect(&playback, &Playback::changed, this, refresh);
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        const Theme& theme = Theme::current();
        const auto [state, detail] = describeSource(m_session, m_playback);
        const qreal stateWidth = QFontMetricsF(Theme::font(Theme::Font::Strong)).horizontalAdvance(state);
        const QString fitted =
            fontMetrics().elidedText(detail, Qt::ElideMiddle, width() - static_cast<int>(stateWidth) - 50);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(theme.line);
        painter.setBrush(theme.sunken);
        painter.drawRoundedRect(
            QRectF(0.5, 0.5, stateWidth + fontMetrics().horizontalAdvance(fitted) + 48, height() - 1), 12.5, 12.5);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colourOfLink(m_session.source().link, theme));
        painter.drawEllipse(QPointF(15, height() / 2.0), 4, 4);
        painter.setPen(theme.muted);
        painter.drawText(rect().adjusted(static_cast<int>(stateWidth) + 35, 0, 0, 0),
                         Qt::AlignVCenter | Qt::TextSingleLine, fitted);
        painter.setFont(Theme::font(Theme::Font::Strong));
        painter.setPen(theme.text);
        painter.drawText(rect().adjusted(26, 0, 0, 0), Qt::AlignVCenter, state);
    }

private:
    const Session& m_session;
    const Playback& m_playback;
};

class Clock : public QWidget {
public:
    explicit Clock(const Session& session) : m_session(session)
    {
        setFixedSize(215, 26);
        session.onChange(Session::Playhead, this, [this] { update(); });
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        const QString time = m_session.timeOf(m_session.playhead(), 3);
        QPainter painter(this);
        painter.setFont(Theme::font(Theme::Font::Clock));
        painter.setPen(Theme::current().text);
        painter.drawText(rect(), Qt::AlignVCenter, time);
        const int taken = painter.fontMetrics().horizontalAdvance(time) + 12;
        painter.setFont(Theme::font(Theme::Font::SmallFigures));
        painter.setPen(Theme::current().muted);
        const QString tick = QString::number(m_session.playhead());
        painter.drawText(rect().adjusted(taken, 2, 0, 0), Qt::AlignVCenter,
                         painter.fontMetrics().horizontalAdvance("tick " + tick) + taken < width() ? "tick " + tick
                                                                                                   : tick);
    }

private:
    const Session& m_session;
};

} // namespace

std::pair<QString, QString> describeSource(const Session& session, const Playback& playback)
{
    const Source& source = session.source();
    const Recording& recording = session.recording();
    QStringList parts{source.name};
    if (const Tick behind = recording.ticks().last - session.playhead();
        session.isGrowing() && behind > 0 && !playback.followsLive())
        parts.append(behind < session.header().tickRate
                         ? qs(analysis::counted(behind, "tick") + " behind")
                         : qformat("{:.1f} s behind", static_cast<double>(behind) / session.header().tickRate));
    if (source.link == LinkState::Running)
        parts.append(source.speed == 1 ? "recording" : "recording at " + speedText(source.speed));
    if (!source.silent.empty())
        parts.append(qformat("nothing from {}", fmt::join(source.silent, ", ")));
    else if (source.link == LinkState::Stale)
        parts.append("nothing is arriving");
    if (!recording.gaps().empty() || recording.index().damagedBytes > 0 ||
        (!source.link && !recording.index().finished))
        parts.append(recording.gaps().empty() ? "incomplete" : "has gaps");
    return {stateNameOf(source), parts.join(" · ")};
}

TopBar::TopBar(Session& session, Playback& playback, QAction* report) : m_session(session), m_playback(playback)
{
    QPushButton* reportButton = button(report->text(), "reportButton", [report] { report->trigger(); });
    reportButton->setProperty("role", "primary");
    connect(report, &QAction::enabledChanged, reportButton, &QWidget::setEnabled);
    auto* right = new QWidget;
    right->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* rightRow = new QHBoxLayout(right);
    rightRow->setContentsMargins({});
    rightRow->addStretch();
    rightRow->addWidget(makeWork());
    rightRow->addWidget(reportButton);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 3, 10, 6);
    layout->addWidget(new SourcePill(session, playback), 4);
    layout->addWidget(makeTransport());
    layout->addWidget(right, 3);
    connect(&playback, &Playback::changed, this, &TopBar::refreshButtons);
    session.onChange(Session::Looks, this, [this] { refreshButtons(); });
    refreshButtons();
}

QWidget* TopBar::makeTransport()
{
    auto* transport = new QWidget;
    auto* row = new QHBoxLayout(transport);
    row->setContentsMargins({});
    row->setSpacing(5);
    const std::tuple<const char*, const char*, std::function<void()>> parts[] = {
        {"startButton", "To the start (Home)", [this] { m_playback.toStart(); }},
        {"backButton", "One tick back (←)", [this] { m_playback.step(-1); }},
        {"playButton", "Play or pause (Space)", [this] { m_playback.toggle(); }},
        {"forwardButton", "One tick forward (→)", [this] { m_playback.step(1); }},
        {"endButton", "To the end, and follow live (End)", [this] { m_playback.toEnd(); }}};
    for (std::size_t i = 0; i < m_buttons.size(); ++i) {
        const auto& [name, tip, run] = parts[i];
        QToolButton* made = m_buttons[i] = toolButton({}, i == playButtonIndex ? "primary" : "");
        made->setObjectName(name);
        made->setToolTip(tip);
        made->setAccessibleName(tip);
        made->setFixedSize(32, 26);
        // The step buttons, on each side of Play, repeat while they are held.
        made->setAutoRepeat(i == playButtonIndex - 1 || i == playButtonIndex + 1);
        connect(made, &QToolButton::clicked, this, run);
        row->addWidget(made);
    }
    m_speed = toolButton({}, "flat");
    m_speed->setToolTip("Playback speed");
    m_speed->setFixedWidth(62);
    m_speed->setPopupMode(QToolButton::InstantPopup);
    m_speed->setMenu(new QMenu(m_speed));
    for (int power = -4; power <= 4; ++power)
        m_speed->menu()->addAction(speedText(std::exp2(power)), this,
                                   [this, power] { m_playback.setSpeed(std::exp2(power)); });
    row->addSpacing(12);
    row->addWidget(new Clock(m_session));
    row->addWidget(m_speed);
    return transport;
}

QWidget* TopBar::makeWork()
{
    m_work = new QWidget;
    m_work->setObjectName("work");
    m_workLabel = plainLabel({}, "muted");
    m_workShare = new QProgressBar;
    m_workShare->setTextVisible(false);
    m_workShare->setFixedWidth(60);
    auto* row = new QHBoxLayout(m_work);
    row->setContentsMargins({});
    row->addWidget(m_workLabel);
    row->addWidget(m_workShare);
    row->addWidget(button("Cancel", "cancelWork", [this] {
        if (m_shownWorker)
            m_shownWorker->cancel();
    }));
    m_work->hide();
    m_workTimer.setInterval(250);
    connect(&m_workTimer, &QTimer::timeout, this, &TopBar::refreshWork);
    return m_work;
}

void TopBar::refreshButtons()
{
    const Theme& theme = Theme::current();
    const std::array glyphs{Glyph::Start, Glyph::Back, m_playback.isPlaying() ? Glyph::Pause : Glyph::Play,
                            Glyph::Forward, Glyph::End};
    for (std::size_t i = 0; i < m_buttons.size(); ++i)
        m_buttons[i]->setIcon(iconOf(glyphs[i], i == playButtonIndex ? theme.onAccent : theme.text));
    m_speed->setText(speedText(m_playback.speed()));
}

void TopBar::watch(Worker& worker)
{
    m_workers.push_back(&worker);
    connect(&worker, &Worker::changed, this, [this, &worker] {
        if (&worker == m_shownWorker)
            refreshWork();
        else if (worker.isBusy() && !worker.label().isEmpty() && !m_workTimer.isActive())
            m_workTimer.start();
    });
}

void TopBar::refreshWork()
{
    const auto busy = std::ranges::find_if(
        m_workers, [](const Worker* worker) { return worker->isBusy() && !worker->label().isEmpty(); });
    m_shownWorker = busy == m_workers.end() ? nullptr : *busy;
    m_work->setVisible(m_shownWorker != nullptr);
    if (!m_shownWorker) {
        m_workTimer.stop();
        return;
    }
    m_workLabel->setText(m_shownWorker->label());
    m_workShare->setValue(static_cast<int>(100 * m_shownWorker->share()));
}

} // namespace walkerscope::ui
