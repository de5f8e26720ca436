#include "inspector/views/viewport/Viewport.h"

#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/scene/FaultMarks.h"
#include "inspector/model/scene/FigurePainter.h"
#include "inspector/model/scene/SceneBuilder.h"
#include "inspector/model/text/AbsenceText.h"
#include "inspector/views/controls/ContextMenu.h"
#include "inspector/views/viewport/FreeSpace.h"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QWindow>

namespace walkerscope::ui {

namespace {

constexpr int paneGap = 2;

int paneColumns(QSize area, int count)
{
    const int wanted = count > 2 && area.width() < count * area.height() / 2 ? 2 : count;
    const int fitting = std::clamp((area.width() + paneGap) / (Viewport::leastPaneWidth + paneGap), 1, wanted);
    // Four panes lie two by two, rather than three and one.
    const int rows = (count + fitting - 1) / fitting;
    return (count + rows - 1) / rows;
}

} // namespace

QSize Viewport::paneSize(QSize area, int count)
{
    const int columns = paneColumns(area, count);
    const int rows = (count + columns - 1) / columns;
    return {(area.width() - paneGap * (columns - 1)) / columns, (area.height() - paneGap * (rows - 1)) / rows};
}

Viewport::Viewport(Session& session, Renderer& renderer, QWidget* parent)
    : QWidget(parent), m_session(session), m_renderer(renderer)
{
    setObjectName("viewport");
    setAccessibleName("Viewport");
    setAccessibleDescription(m_renderer.problem());
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    m_rest.setSingleShot(true);
    m_rest.setInterval(160);
    connect(&m_rest, &QTimer::timeout, this, [this] {
        m_resting = true;
        for (Pane& pane : m_panes)
            pane.image = {};
        update();
    });
    session.onChange(Session::Playhead | Session::Selection | Session::Picture | Session::Focus, this,
                     [this] { invalidate(); });
    session.onChange(Session::Link, this, [this] { update(); });
    session.onChange(Session::NewRecording, this, [this] { m_measured.clear(); });
}

void Viewport::invalidate()
{
    collectImages();
    m_panes.clear();
    m_labels.clear();
    m_painted = {};
    m_resting = false;
    m_rest.stop();
    if (!isVisible())
        update();
    else if (!std::exchange(m_isShowingQueued, true))
        QMetaObject::invokeMethod(this, &Viewport::showNewImages, Qt::QueuedConnection);
}

void Viewport::showNewImages()
{
    m_isShowingQueued = false;
    // The viewport may have been painted since, or be in a window that is minimised.
    const bool isPainted = !m_panes.empty() && !m_panes.front().image.isNull();
    if (isPainted || !isVisible() || !window()->windowHandle() || !window()->windowHandle()->isExposed())
        return update();
    m_painted = {};
    startImages();
    emit rendering();
    placeAllLabels();
    // Where a widget over the viewport has moved or changed, this paints that part of the viewport too.
    QCoreApplication::sendPostedEvents(window(), QEvent::UpdateRequest);
    collectImages();
    repaint(QRegion(rect()) - m_painted);
}

void Viewport::startImages()
{
    const bool hasImages = !m_panes.empty() && !m_panes.front().image.isNull() &&
                           m_panes.front().image.devicePixelRatio() == devicePixelRatio();
    if (!m_renderer.problem().isEmpty() || !m_comingImages.empty() || hasImages)
        return;
    const bool isSmooth = m_alwaysSmooth || m_resting || !m_renderer.isSoftware();
    const auto start = [&](const Pane& pane) {
        m_comingImages.push_back(m_renderer.start(pane.scene, devicePixelRatio(),
                                                  isSmooth ? Renderer::Quality::Smooth : Renderer::Quality::Fast));
    };
    if (m_panes.empty())
        makePanes(start);
    else
        std::ranges::for_each(m_panes, start);
    if (!isSmooth)
        m_rest.start();
}

void Viewport::placeAllLabels()
{
    for (std::size_t index = m_labels.size(); index < panes().size(); ++index)
        m_labels.push_back(labelsOf(m_panes[index]));
}

void Viewport::collectImages()
{
    for (std::size_t index = 0; index < m_comingImages.size(); ++index, ++m_pictureCount)
        m_panes[index].image = m_comingImages[index].get();
    m_comingImages.clear();
}

void Viewport::setCovered(const QRegion& region, const QRect& paneArea)
{
    if (m_paneArea == paneArea && m_covered == region)
        return;
    m_paneArea = paneArea;
    m_covered = region;
    invalidate();
}

void Viewport::setAlwaysSmooth(bool smooth)
{
    if (std::exchange(m_alwaysSmooth, smooth) != smooth)
        invalidate();
}

void Viewport::setAiming(bool aiming)
{
    m_aiming = aiming;
    setCursor(aiming || m_measuring ? Qt::CrossCursor : Qt::ArrowCursor);
}

void Viewport::setMeasuring(bool measuring)
{
    m_measuring = measuring;
    m_measured.clear();
    setCursor(measuring || m_aiming ? Qt::CrossCursor : Qt::ArrowCursor);
    update();
}

QString Viewport::measurement() const
{
    if (m_measured.size() < 2)
        return {};
    const Vec3 between = m_measured[1] - m_measured[0];
    const auto metres = [](float length) {
        return analysis::formatNumber(std::abs(length), std::abs(length) < 10 ? 2 : 1) + " m";
    };
    if (std::abs(between.y) < 0.05F)
        return qs(metres(between.length()));
    return qformat("{}: {} horizontal, {} {}", metres(between.length()), metres(between.horizontal().length()),
                   metres(between.y), between.y > 0 ? "up" : "down");
}

const std::vector<Viewport::Pane>& Viewport::panes()
{
    if (m_panes.empty())
        makePanes([](const Pane&) {});
    return m_panes;
}

void Viewport::makePanes(const std::function<void(const Pane&)>& onPane)
{
    std::vector<MachineId> machines = m_session.shownMachines();
    if (m_session.view().mode != ViewMode::Split || machines.empty())
        machines = {m_session.machine()};
    const int count = static_cast<int>(machines.size());
    const QRect area = m_paneArea.isValid() ? m_paneArea : rect();
    const int columns = paneColumns(area.size(), count);
    // All panes have the same size, so that the renderer need not recreate its textures for each.
    const QSize size = paneSize(area.size(), count);
    std::vector<std::pair<QRect, PaneCaptions>> frames;
    // The panes share one room, so that they can be compared.
    QRegion coveredInAny;
    for (int i = 0; i < count; ++i) {
        const QRect pane(area.topLeft() +
                             QPoint(i % columns * (size.width() + paneGap), i / columns * (size.height() + paneGap)),
                         size);
        const QRegion covered = (m_covered & pane).translated(-pane.topLeft());
        frames.emplace_back(pane, PaneCaptions(m_session, machines[i], size, covered));
        coveredInAny += covered + frames.back().second.headingRegion();
    }
    const QRectF room = roomIn(size, coveredInAny);
    // The renderer reads one pane's scene while the next is added.
    m_panes.reserve(count);
    for (int i = 0; i < count; ++i) {
        m_panes.push_back(
            {machines[i], frames[i].first, frames[i].second, describeScene(m_session, machines[i], size, room)});
        onPane(m_panes.back());
    }
}

QRectF Viewport::roomIn(QSize pane, const QRegion& covered) const
{
    // The usual camera has its subject within this share of the pane. While that is free, cards come and go without
    // moving the picture.
    constexpr qreal usualShare = 0.3;
    const QRectF whole(QPointF(), pane);
    QRectF middle(QPointF(), QSizeF(1, 1) * (usualShare * std::min(pane.width(), pane.height())));
    middle.moveCenter(whole.center());
    if (!m_session.view().camera.fills && !covered.intersects(middle.toRect()))
        return {};
    const QRectF room = largestRoom(whole, obstaclesOf(covered));
    return std::min(room.width(), room.height()) < middle.width() ? QRectF() : room;
}

std::vector<PlacedLabel> Viewport::labelsOf(const Pane& pane) const
{
    return placeLabels(pane.scene, (m_covered & pane.rect).translated(-pane.rect.topLeft()) + pane.captions.region());
}

const Viewport::Pane* Viewport::paneAt(QPointF point)
{
    const auto pane =
        std::ranges::find_if(panes(), [point](const Pane& at) { return QRectF(at.rect).contains(point); });
    return pane == m_panes.end() ? nullptr : &*pane;
}

std::vector<Scene> Viewport::scenes()
{
    std::vector<Scene> scenes;
    for (const Pane& pane : panes())
        scenes.push_back(pane.scene);
    return scenes;
}

std::optional<QPointF> Viewport::pixelOf(Vec3 point)
{
    const auto pane = std::ranges::find(panes(), m_session.machine(), &Pane::machine);
    const auto pixel = pane->scene.projection.project(point);
    return pixel ? std::optional(*pixel + pane->rect.topLeft()) : std::nullopt;
}

QString Viewport::noticeFor(MachineId machine) const
{
    if (machine < 0) {
        return m_session.source().link
                   ? "Waiting for " + m_session.source().name + "…"
                   : "Drop a recording, bundle, scenario or log here, or choose an example on the Start tab.";
    }
    return whyNotShown(m_session, machine);
}

void Viewport::paintEvent(QPaintEvent* event)
{
    startImages();
    placeAllLabels();
    collectImages();
    m_painted += event->region();
    QPainter painter(this);
    QRegion around = event->region();
    for (std::size_t index = 0; index < m_panes.size(); ++index) {
        around -= m_panes[index].rect;
        if (event->region().intersects(m_panes[index].rect))
            paintPane(painter, m_panes[index], m_labels[index]);
    }
    for (const QRect& part : around)
        painter.fillRect(part, Theme::current().window);
}

void Viewport::paintPane(QPainter& painter, const Pane& pane, const std::vector<PlacedLabel>& labels)
{
    const Theme& theme = Theme::current();
    painter.save();
    painter.translate(pane.rect.topLeft());
    const QRectF area(QPointF(), pane.rect.size());
    painter.setClipRect(area);
    if (pane.image.isNull()) {
        painter.fillRect(area, theme.sunken);
        painter.setPen(theme.muted);
        painter.setFont(Theme::font(Theme::Font::Body));
        const qreal margin = std::max(8.0, area.width() / 2 - 130);
        painter.drawText(area.adjusted(margin, 0, -margin, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         "No 3D picture. " + m_renderer.problem() + " Everything else works.");
    } else {
        painter.drawImage(area, pane.image);
    }
    if (m_panes.size() > 1)
        painter.fillRect(QRectF(0, area.bottom() - 3, area.width(), 3),
                         pane.machine == m_session.machine() ? m_session.colours().ofMachine(pane.machine)
                                                             : theme.line);
    if (isFaulty(m_session, pane.machine)) {
        painter.setPen(QPen(theme.error, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(area.adjusted(1, 1, -1, -1));
    }
    if (const QString notice = noticeFor(pane.machine); !notice.isEmpty() && !pane.image.isNull()) {
        painter.setPen(theme.text);
        painter.setFont(Theme::font(Theme::Font::Body));
        const QRectF box =
            painter.boundingRect(area.adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, notice);
        painter.fillRect(box.adjusted(-10, -6, 10, 6), withAlpha(theme.sunken, 0.85F));
        painter.drawText(box, Qt::AlignCenter | Qt::TextWordWrap, notice);
    }
    if (!pane.image.isNull()) {
        paintLabels(painter, pane.scene, labels);
        pane.captions.paint(painter, pane.scene);
    }
    paintMeasurement(painter, pane.scene.projection);
    painter.restore();
}

void Viewport::paintMeasurement(QPainter& painter, const Projection& projection) const
{
    const Theme& theme = Theme::current();
    QPolygonF pixels;
    for (const Vec3 point : m_measured) {
        if (const auto pixel = projection.project(point))
            pixels.append(*pixel);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.text, 1.5));
    painter.setBrush(theme.accent);
    painter.drawPolyline(pixels);
    for (const QPointF pixel : pixels)
        painter.drawEllipse(pixel, 4, 4);
    if (const QString text = measurement(); !text.isEmpty() && !pixels.isEmpty()) {
        QRectF box(QPointF(), labelSize(text, false));
        box.moveCenter(pixels.boundingRect().center() - QPointF(0, 18));
        paintLabel(painter, theme, box, text);
    }
}

void Viewport::resizeEvent(QResizeEvent*)
{
    invalidate();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event)
{
    const Pane* pane = paneAt(event->position());
    if (m_dragged || !pane || pane->machine < 0)
        return;
    const Ray ray = pane->scene.projection.rayThrough(event->position() - pane->rect.topLeft());
    const EntityId entity = pane->scene.pick(ray);
    if (event->button() == Qt::RightButton)
        openContextMenu(m_session, this, {.entity = entity, .machine = pane->machine},
                        event->globalPosition().toPoint());
    if (event->button() != Qt::LeftButton)
        return;
    if (pane->captions.box(PaneCaptions::Offer).contains(event->position() - pane->rect.topLeft()))
        return m_session.selectMachine(pane->captions.offered());
    if (m_measuring) {
        // An entity is measured from its root, as body.position is.
        const auto target = std::ranges::find(pane->scene.targets, entity, &Target::entity);
        const auto point = target != pane->scene.targets.end() && !target->seeThrough ? target->root.position
                                                                                      : pane->scene.pointOn(ray);
        m_measured.resize(m_measured.size() % 2);
        if (point)
            m_measured.push_back(*point);
        update();
        return;
    }
    if (m_aiming) {
        // Start below the eye, since a beam along the line of sight would look like a dot.
        const Vec3 from = ray.origin + pane->scene.projection.right() * 6 - pane->scene.projection.up() * 2;
        emit aimed({from.x, std::max(from.y, pane->scene.groundUnder(from).y + 1), from.z},
                   pane->scene.pointOn(ray).value_or(ray.origin + ray.direction * 200),
                   entity == noEntity ? m_session.entity() : entity);
        return;
    }
    // Copy the machine first: any change to the session destroys the pane.
    const MachineId machine = pane->machine;
    if (const ShapeTarget* target = pane->scene.pickShape(ray))
        m_session.focusOn(m_session.recording().shapesAt(target->machine, m_session.playhead()).at(target->index),
                          target->machine);
    else
        m_session.select(entity);
    m_session.selectMachine(machine);
}

void Viewport::mouseDoubleClickEvent(QMouseEvent*)
{
    // The first click may have moved the camera, so the second selects nothing.
    m_dragged = !m_aiming;
    if (!m_aiming)
        frameSelection();
}

void Viewport::contextMenuEvent(QContextMenuEvent* event)
{
    // The mouse's menu opens when the button is released, since only then is it known not to be a drag.
    if (event->reason() != QContextMenuEvent::Mouse)
        openContextMenu(m_session, this, {.entity = m_session.entity(), .machine = m_session.machine()},
                        event->globalPos());
}

} // namespace walkerscope::ui
