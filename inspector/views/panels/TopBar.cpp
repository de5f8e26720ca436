#include "inspector/views/panels/TopBar.h"

#include "inspector/analysis/text/NumberText.h"
#include "inspector/views/controls/Style.h"

#include <QAction>
#include <QHBoxLayout>
#include <QMenu>
#include <QPainter>
#include <QRegularExpression>
#include <fmt/ranges.h>

namespace walkerscope::ui {
namespace {

QString speedText(double speed)
{
    const double size = std::abs(speed);
    const std::string factor = size < 1 ? fmt::format("1/{:g}", 1 / size) : fmt::format("{:g}", size);
    return qformat("{}{}×", speed < 0 ? "−" : "", factor);
}

const char* stateNameOf(const Source& source)
{
    constexpr std::array linkStates{"Connecting", "Live", "Simulation paused", "Stale", "Ended"};
    if (source.link)
        return linkStates[static_cast<std::size_t>(*source.link)];
    if (source.isMod)
        return "Mod";
    if (source.bundle)
        return "Bug report";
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
        setAccessibleName("Source");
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
        // The tab already has the source's name.
        const auto [state, whole] = describeSource(m_session, m_playback);
        QString detail = whole.mid(m_session.source().name.size()).section(" · ", 1);
        const qreal stateWidth = QFontMetricsF(Theme::font(Theme::Font::Strong)).horizontalAdvance(state);
        const int room = width() - static_cast<int>(stateWidth) - 50;
        // "Live" says as much, where there is no room for it.
        if (fontMetrics().horizontalAdvance(detail) > room)
            detail.remove(QRegularExpression(" · recording(?= ·|$)"));
        const QString fitted = fontMetrics().elidedText(detail, Qt::ElideRight, room);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(theme.line);
        painter.setBrush(theme.sunken);
        painter.drawRoundedRect(
            QRectF(0.5, 0.5, stateWidth + fontMetrics().horizontalAdvance(fitted) + (fitted.isEmpty() ? 38 : 48),
                   height() - 1),
            12.5, 12.5);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colourOfLink(m_session.source().link));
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
        setFixedSize(180, 26);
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

QColor colourOfLink(std::optional<LinkState> link)
{
    const Theme& theme = Theme::current();
    if (link == LinkState::Running)
        return theme.machines[1];
    if (link == LinkState::Stale)
        return theme.warning;
    return link == LinkState::Paused ? theme.accent : theme.faint;
}

TopBar::TopBar(Session& session, Playback& playback, const QList<QWidget*>& leading, const QList<QWidget*>& trailing)
    : m_session(session), m_playback(playback)
{
    setObjectName("topBar");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 4, 10, 6);
    layout->setSpacing(5);
    for (QWidget* widget : leading)
        layout->addWidget(widget);
    layout->addWidget(new SourcePill(session, playback), 4);
    QWidget* transport = makeTransport();
    layout->addWidget(transport);
    session.onChange(Session::NewRecording, this,
                     [&session, transport] { transport->setVisible(!session.source().isMod); });
    layout->addStretch(1);
    for (QWidget* widget : trailing)
        layout->addWidget(widget);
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
    auto* speeds = new QMenu(this);
    m_speed = menuButton("speedButton", {}, speeds);
    setRole(*m_speed, "flat");
    m_speed->setToolTip("Playback speed");
    m_speed->setAccessibleName(m_speed->toolTip());
    m_speed->setFixedWidth(58);
    for (int power = -4; power <= 4; ++power)
        speeds->addAction(speedText(std::exp2(power)), this, [this, power] { m_playback.setSpeed(std::exp2(power)); });
    row->addSpacing(12);
    row->addWidget(new Clock(m_session));
    row->addWidget(m_speed);
    return transport;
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

} // namespace walkerscope::ui
