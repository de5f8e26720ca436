#include "inspector/views/cards/Card.h"

#include "inspector/model/Expressions.h"
#include "recordings/store/Queries.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QPixmapCache>
#include <QToolTip>

namespace walkerscope::ui {
namespace {

constexpr qreal margin = 11;
constexpr QRectF pinArea(Card::cardWidth - 26, 4, 22, 22);

QPixmap backing(QSize size, qreal ratio, const Theme& theme)
{
    const QString key = qformat("card {}x{}@{} ", size.width(), size.height(), ratio) + theme.name;
    QPixmap picture;
    if (QPixmapCache::find(key, &picture))
        return picture;
    picture = QPixmap(size * ratio);
    picture.setDevicePixelRatio(ratio);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.line);
    painter.setBrush(withAlpha(theme.sunken, 0.94F));
    painter.drawRoundedRect(QRectF({}, size).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
    painter.end();
    QPixmapCache::insert(key, picture);
    return picture;
}

} // namespace

Card::Card(Session& session, std::string instrument, const QString& title, QWidget* parent)
    : QWidget(parent), m_session(session), m_instrument(std::move(instrument)), m_title(title)
{
    setObjectName(qs(m_instrument));
    setAccessibleName(title);
    setMouseTracking(true);
    setAttribute(Qt::WA_NoMousePropagation);
    session.onChange(Session::Playhead | Session::Selection | Session::Picture, this, [this] { update(); });
    connect(&session.expressions(), &Expressions::ready, this, qOverload<>(&QWidget::update));
}

void Card::setFolded(bool folded)
{
    m_folded = folded;
    emit foldingChanged();
}

const State& Card::stateOn(MachineId machine) const
{
    static const State unknown;
    const State* state = entity() == noEntity ? nullptr : m_session.state(machine, entity(), m_when);
    return state ? *state : unknown;
}

bool Card::knowsGroup(const State& state, std::string_view group) const
{
    return std::ranges::any_of(builtinFields(), [&](const BuiltinField& field) {
        return state.knows(field.info.id) && namesField(group, field.info.name);
    });
}

std::optional<Event> Card::lastOnServer(const EventKind& kind) const
{
    const auto server = recording().server();
    return server ? lastEvent(recording(), *server, entity(), kind, m_session.playhead()) : std::nullopt;
}

const char* Card::markOf(std::string_view key) const
{
    const TuningValue* value = header().tuningValue(key);
    return value && !value->given ? "*" : "";
}

QString Card::ageOf(const Event& event) const
{
    const Tick age = m_session.playhead() - event.tick;
    if (age >= 60 * Tick{header().tickRate})
        return "at " + m_session.timeOf(event.tick, 0);
    return age == 0 ? "now" : qformat("{:.1f} s ago", static_cast<double>(age) / header().tickRate);
}

QString Card::text()
{
    QImage scratch(1, 1, QImage::Format_RGB32);
    QPainter painter(&scratch);
    Canvas canvas(painter, Theme::current(), m_layouts);
    paintAll(canvas, bodyHeight());
    return canvas.words().join('\n');
}

void Card::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.drawPixmap(0, 0, backing(size(), devicePixelRatio(), Theme::current()));
    painter.setRenderHint(QPainter::Antialiasing);
    Canvas canvas(painter, Theme::current(), m_layouts);
    paintAll(canvas, height() - titleHeight);
    m_hotspots = canvas.hotspots();
    setAccessibleDescription(canvas.words().join('\n'));
}

int Card::bodyHeight() const
{
    return contentHeight() + (m_session.otherRun().recording ? static_cast<int>(Canvas::lineHeight) : 0);
}

void Card::paintEnlarged(QPainter& painter, const QRectF& area)
{
    const QSizeF own(cardWidth, titleHeight + bodyHeight());
    const qreal scale = std::min(area.width() / own.width(), area.height() / own.height());
    painter.translate(area.center());
    painter.scale(scale, scale);
    painter.translate(-own.width() / 2, -own.height() / 2);
    painter.setRenderHint(QPainter::Antialiasing);
    Canvas::Layouts layouts(400);
    Canvas canvas(painter, Theme::current(), layouts);
    canvas.box({{}, own}, Theme::current().sunken, 7);
    paintAll(canvas, bodyHeight());
}

void Card::paintAll(Canvas& canvas, int room)
{
    const bool withBody = room > 0 && content() == Content::Full;
    paintTitle(canvas, withBody);
    if (!withBody)
        return;
    QRectF area(margin, titleHeight, cardWidth - 2 * margin, std::min(room, bodyHeight()) - 6);
    const QRectF last = takeBottom(area, bodyHeight() - contentHeight());
    paintBody(canvas, area);
    if (last.isEmpty())
        return;
    m_when = Session::When::InOtherRun;
    const QString other = summaryOfOtherRun();
    m_when = Session::When::Now;
    canvas.text(last, "other run: " + (other.isEmpty() ? "unknown" : other), {Theme::current().accent});
}

void Card::paintTitle(Canvas& canvas, bool open)
{
    const Theme& theme = Theme::current();
    const bool pinned = m_session.view().pinned.contains(m_instrument);
    QRectF row(margin, 0, pinArea.left() - margin, titleHeight);
    if (content() == Content::Full) {
        const QPolygonF chevron =
            open ? QPolygonF({{0, -2}, {3.5, 2}, {7, -2}}) : QPolygonF({{1.5, -3.5}, {5.5, 0}, {1.5, 3.5}});
        canvas.curve(chevron.translated(row.left(), row.center().y()), theme.muted, 1.3);
        row.adjust(12, 0, 0, 0);
    }
    row.adjust(canvas.text(row, m_title, {theme.text, Theme::Font::Strong}) + 6, 0, 0, 0);
    if (pinned) {
        const QRectF name(row.topLeft(), QSizeF(64, row.height()));
        row.adjust(canvas.text(name, qs(recording().entityName(entity())), {theme.accent}) + 6, 0, 0, 0);
    }
    canvas.text(row, summary(), {theme.muted, Theme::Font::Small, Qt::AlignRight});

    const QColor pin = pinned ? theme.accent : theme.faint;
    canvas.dot(pinArea.center() + QPointF(1, -2.5), 3, pin);
    canvas.line(pinArea.center() + QPointF(1, -2.5), pinArea.center() + QPointF(-3, 5), pin, 1.3);
    canvas.hotspot({pinArea, pinned ? "Follow the selection again"
                                    : qformat("Pin to {}, whatever is selected", recording().entityName(entity()))});
}

void Card::togglePin()
{
    m_session.edit(Session::Picture | Session::Selection, [this](ViewState& view) {
        if (view.pinned.erase(m_instrument) == 0)
            view.pinned[m_instrument] = recording().entityName(m_session.entity());
    });
}

bool Card::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QStringList tips;
    for (const Hotspot& hotspot : m_hotspots) {
        if (hotspot.area.contains(help->pos()) && !hotspot.tip.isEmpty())
            tips.append(hotspot.tip);
    }
    QToolTip::showText(help->globalPos(), plainToolTip(tips.join('\n')), this);
    return true;
}

void Card::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    if (pinArea.contains(event->position()))
        togglePin();
    else if (event->position().y() < titleHeight && content() == Content::Full)
        setFolded(height() > titleHeight);
}

void Card::mouseMoveEvent(QMouseEvent* event)
{
    const auto under = std::ranges::find_if(m_hotspots, [event](const Hotspot& hotspot) {
        return hotspot.highlight.part != 0 && hotspot.area.contains(event->position());
    });
    m_session.setHighlight(under == m_hotspots.end() ? Highlight() : under->highlight);
}

void Card::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->position().y() > titleHeight)
        emit m_session.enlargementWanted(m_instrument, 0);
    else
        mousePressEvent(event);
}

void Card::leaveEvent(QEvent*)
{
    m_session.setHighlight({});
}

void Card::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Fill the window", this, [this] { emit m_session.enlargementWanted(m_instrument, 0); });
    menu->addAction("Copy as text", this, [this] { QGuiApplication::clipboard()->setText(text()); });
    menu->addAction(m_session.view().pinned.contains(m_instrument)
                        ? "Unpin"
                        : "Pin to " + qs(recording().entityName(entity())).replace('&', "&&"),
                    this, &Card::togglePin);
    menu->popup(event->globalPos());
}

} // namespace walkerscope::ui
