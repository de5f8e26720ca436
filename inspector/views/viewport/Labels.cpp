#include "inspector/views/viewport/Labels.h"

#include "inspector/model/text/Strings.h"
#include "inspector/views/viewport/FreeSpace.h"

#include <QPixmapCache>
#include <QVector2D>

namespace walkerscope::ui {
namespace {

constexpr qreal padding = 8;
constexpr qreal calloutPadding = 5; ///< Above and below the text.
constexpr qreal widestCallout = 260;
constexpr qreal markWidth = 13;
constexpr std::size_t mostLabels = 24;
/// In a crowded scene, only this many labels are considered, in order of priority.
constexpr std::size_t mostTried = 200;
/// In a crowded scene, labels avoid their own subject and this many of the largest figures.
constexpr std::size_t mostAvoided = 48;
/// A figure may be in view while the anchor of its name is this many metres outside.
constexpr float figureReach = 8;
constexpr int wrapped = Qt::AlignLeft | Qt::AlignTop | Qt::TextWordWrap;

QRectF squareAround(QPointF centre, qreal half)
{
    return {centre - QPointF(half, half), centre + QPointF(half, half)};
}

QSizeF wrappedSize(const QString& text, Theme::Font font, qreal width)
{
    constexpr qreal tallest = 90;
    const QSizeF size = QFontMetricsF(Theme::font(font)).boundingRect({0, 0, width, 0}, wrapped, text).size();
    return text.isEmpty() ? QSizeF(0, 0)
                          : QSizeF(std::ceil(size.width()), std::ceil(size.height())).boundedTo({width, tallest});
}

QPointF leaderStart(const PlacedLabel& placed)
{
    const QRectF inner = placed.box.adjusted(padding, 0, -padding, 0);
    return {std::clamp(placed.leader->x(), inner.left(), inner.right()),
            std::clamp(placed.leader->y(), inner.top(), inner.bottom())};
}

/// Places the labels of a scene one after another, each clear of those before it.
class LabelPlacer {
public:
    LabelPlacer(const Scene& scene, const QRegion& covered)
        : m_scene(scene), m_pane(QPointF(), scene.projection.size()), m_covered(covered)
    {
        for (const Target& target : scene.targets) {
            if (const QRectF box = figureBox(target, scene.projection); !target.seeThrough && box.intersects(m_pane))
                m_taken.push_back(box);
        }
        std::ranges::stable_sort(m_taken, std::greater(), [](const QRectF& box) { return box.width() * box.height(); });
        m_taken.resize(std::min(m_taken.size(), mostAvoided));
        std::ranges::copy(obstaclesOf(covered), std::back_inserter(m_taken));
        for (const Label& label : scene.labels) {
            if (const auto anchor = label.tone == Label::Plain ? std::nullopt : visibleAnchor(label))
                m_taken.push_back(
                    squareAround(*anchor, 12 + label.extent / scene.projection.metresPerPixel(label.anchor)));
        }
    }

    std::optional<QPointF> visibleAnchor(const Label& label) const
    {
        const auto anchor = visiblePixel(label.anchor);
        if (anchor || label.subject == noEntity || label.tone != Label::Plain)
            return anchor;
        // An entity keeps its name while the middle of its figure shows.
        const auto subject = std::ranges::find(m_scene.targets, label.subject, &Target::entity);
        return subject == m_scene.targets.end() ? std::nullopt : visiblePixel(subject->root * subject->centre);
    }

    void placeNear(const Label& label, QPointF anchor)
    {
        const bool isCallout = label.tone != Label::Plain;
        QRectF wanted(QPointF(), isCallout
                                     ? calloutSize(label.text, std::min(widestCallout, m_pane.width() - 2 * padding))
                                     : labelSize(label.text, label.mark.isValid()));
        wanted.moveCenter(anchor + QPointF(0, label.side == Label::Above ? -14 : 22));
        wanted.moveTopLeft(wanted.topLeft().toPoint());

        const std::size_t shared = m_taken.size();
        m_taken.push_back(squareAround(anchor, 2));
        const auto subject = std::ranges::find(m_scene.targets, label.subject, &Target::entity);
        if (subject != m_scene.targets.end() && !subject->seeThrough) {
            // Guns and arrows stick out of a figure's box, and a callout is often about them.
            const QRectF figure = figureBox(*subject, m_scene.projection);
            const qreal margin = isCallout ? 0.1 * figure.height() : 0;
            m_taken.push_back(figure.adjusted(-margin, -margin, margin, margin));
        }
        const auto box = nearestFreeSpot(wanted, m_pane.adjusted(4, 4, -4, -4), m_taken, reachOf(label));
        m_taken.resize(shared);
        if (!box)
            return;
        const bool isMoved = (box->topLeft() - wanted.topLeft()).manhattanLength() > padding;
        add({&label, *box, std::nullopt, isCallout || isMoved ? std::optional(anchor) : std::nullopt});
    }

    /// Places the label of an off-screen anchor as far toward that anchor as there is free room.
    void placePointer(const Label& label)
    {
        const Projection& projection = m_scene.projection;
        const Vec3 away = label.anchor - projection.eye();
        const QPointF direction =
            QVector2D(away.dot(projection.right()), -away.dot(projection.up())).normalized().toPointF();
        const QRectF pane = m_pane.adjusted(16, 16, -16, -16);
        QRectF box(QPointF(), labelSize(label.text, true));
        const auto touches = [&box](const QRectF& other) { return other.intersects(box.adjusted(-14, -14, 14, 14)); };
        for (int reach = qRound(pane.width()); reach > 0 && std::isfinite(away.length()); reach -= 6) {
            box.moveCenter((pane.center() + direction * reach).toPoint());
            if (pane.contains(box) && std::ranges::none_of(m_taken, touches))
                return add({&label, box, direction});
        }
    }

    const std::vector<PlacedLabel>& placed() const { return m_placed; }

private:
    std::optional<QPointF> visiblePixel(Vec3 point) const
    {
        const auto pixel = m_scene.projection.project(point);
        return pixel && m_pane.contains(*pixel) && !m_covered.contains(pixel->toPoint()) ? pixel : std::nullopt;
    }

    /// Returns how far a label may be moved, in pixels. An unimportant one is left out rather than moved far.
    qreal reachOf(const Label& label) const
    {
        if (label.tone != Label::Plain)
            return m_pane.width() + m_pane.height();
        return label.priority >= 2 || m_scene.labels.size() <= mostLabels ? 150 : 50;
    }

    void add(const PlacedLabel& placed)
    {
        m_placed.push_back(placed);
        m_taken.push_back(placed.box.adjusted(-2, -2, 2, 2));
        if (placed.label->tone != Label::Plain && placed.leader)
            m_taken.push_back(QRectF(leaderStart(placed), *placed.leader).normalized().adjusted(-1, -1, 1, 1));
    }

    const Scene& m_scene;
    QRectF m_pane;
    const QRegion& m_covered;
    Obstacles m_taken;
    std::vector<PlacedLabel> m_placed;
};

void paintLeader(QPainter& painter, const Scene& scene, const PlacedLabel& placed)
{
    const QPointF anchor = *placed.leader;
    const bool isCallout = placed.label->tone != Label::Plain;
    const QColor colour = isCallout ? scene.colourOf(placed.label->tone) : scene.theme->muted;
    painter.setPen(QPen(colour, isCallout ? 1.5 : 1));
    painter.drawLine(leaderStart(placed), anchor);
    painter.setBrush(isCallout ? scene.theme->sunken : colour);
    painter.drawEllipse(anchor, isCallout ? 3.5 : 1.5, isCallout ? 3.5 : 1.5);
}

/// Returns a plain label as a picture. The same few are shown in tick after tick, and copying one is several times
/// quicker than drawing it.
QPixmap pictureOf(const Label& label, QSizeF size, qreal ratio, const Theme& theme)
{
    const QString key =
        qformat("label {}@{} {:x} ", size.width(), ratio, label.mark.isValid() ? label.mark.rgba() : 0) + theme.name +
        ' ' + label.text;
    QPixmap picture;
    if (QPixmapCache::find(key, &picture))
        return picture;
    picture = QPixmap(qCeil(size.width() * ratio), qCeil(size.height() * ratio));
    picture.setDevicePixelRatio(ratio);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paintLabel(painter, theme, {QPointF(), size}, label.text, label.mark);
    painter.end();
    QPixmapCache::insert(key, picture);
    return picture;
}

void paintPointer(QPainter& painter, const PlacedLabel& placed)
{
    const QPointF direction = *placed.pointing;
    const QPointF edge =
        placed.box.center() + direction * (2 + std::min(placed.box.width() / 2 / std::abs(direction.x()),
                                                        placed.box.height() / 2 / std::abs(direction.y())));
    const QPointF side(direction.y() * 6, -direction.x() * 6);
    painter.setPen(Qt::NoPen);
    painter.setBrush(placed.label->mark);
    painter.drawPolygon(QPolygonF({edge + direction * 12, edge + side, edge - side}));
}

} // namespace

QRectF figureBox(const Target& target, const Projection& projection)
{
    const Vec3 centre = target.root * target.centre;
    const auto pixel = projection.project(centre);
    const auto halfAlong = [&](Vec3 axis) {
        return (target.root.rotation.inverse() * axis * target.radii).length() / projection.metresPerPixel(centre);
    };
    const QPointF half(halfAlong(projection.right()), halfAlong(projection.up()));
    return pixel ? QRectF(*pixel - half, *pixel + half) : QRectF();
}

std::vector<PlacedLabel> placeLabels(const Scene& scene, const QRegion& covered)
{
    std::vector<const Label*> order;
    order.reserve(scene.labels.size());
    for (const Label& label : scene.labels) {
        if (scene.projection.maySee(label.anchor, label.subject == noEntity ? 1 : figureReach))
            order.push_back(&label);
    }
    std::ranges::stable_sort(order, {}, [&](const Label* label) {
        return std::pair(-label->priority, scene.projection.metresPerPixel(label->anchor));
    });
    order.resize(std::min(order.size(), mostTried));

    LabelPlacer placer(scene, covered);
    for (const Label* label : order) {
        if (const auto anchor = placer.visibleAnchor(*label); anchor && placer.placed().size() < mostLabels)
            placer.placeNear(*label, *anchor);
    }
    for (const Label& label : scene.labels) {
        if (label.points && !placer.visibleAnchor(label))
            placer.placePointer(label);
    }
    return placer.placed();
}

void paintLabels(QPainter& painter, const Scene& scene, const std::vector<PlacedLabel>& labels)
{
    painter.setRenderHint(QPainter::Antialiasing);
    for (const PlacedLabel& placed : labels) {
        if (placed.leader)
            paintLeader(painter, scene, placed);
        if (placed.pointing)
            paintPointer(painter, placed);
    }
    for (const auto& [label, box, pointing, leader] : labels) {
        if (label->tone == Label::Plain)
            painter.drawPixmap(box.topLeft(),
                               pictureOf(*label, box.size(), painter.device()->devicePixelRatio(), *scene.theme));
        else
            paintCallout(painter, *scene.theme, box, label->text, scene.colourOf(label->tone));
    }
}

QSizeF labelSize(const QString& text, bool hasMark)
{
    const qreal width = QFontMetricsF(Theme::font(Theme::Font::Body)).horizontalAdvance(text);
    return {std::ceil(std::min(width, 320.0)) + 2 * padding + (hasMark ? markWidth : 0), 21};
}

QSizeF calloutSize(const QString& text, qreal mostWidth)
{
    const qreal width = std::max(mostWidth - 2 * padding - 2, 1.0);
    const QSizeF heading = wrappedSize(text.section('\n', 0, 0), Theme::Font::Strong, width);
    const QSizeF detail = wrappedSize(text.section('\n', 1), Theme::Font::Body, width);
    return {std::max(heading.width(), detail.width()) + 2 * padding + 2,
            heading.height() + detail.height() + 2 * calloutPadding};
}

void paintCallout(QPainter& painter, const Theme& theme, const QRectF& box, const QString& text, const QColor& colour)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colour);
    painter.setBrush(theme.sunken);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    const QRectF inner = box.adjusted(padding, calloutPadding, -padding, -calloutPadding);
    QRectF heading;
    painter.setFont(Theme::font(Theme::Font::Strong));
    painter.drawText(inner, wrapped, text.section('\n', 0, 0), &heading);
    painter.setFont(Theme::font(Theme::Font::Body));
    painter.setPen(theme.text);
    painter.drawText(inner.adjusted(0, std::ceil(heading.height()), 0, calloutPadding), wrapped, text.section('\n', 1));
}

void paintLabel(QPainter& painter, const Theme& theme, const QRectF& box, const QString& text, const QColor& mark)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(theme.sunken, 0.85F));
    painter.drawRoundedRect(box, 5, 5);
    QRectF inner = box.adjusted(padding, 0, 0, 0);
    if (mark.isValid()) {
        painter.setBrush(mark);
        painter.drawEllipse(QPointF(inner.left() + 4, inner.center().y()), 4, 4);
        inner.adjust(markWidth, 0, 0, 0);
    }
    painter.setFont(Theme::font(Theme::Font::Body));
    painter.setPen(theme.text);
    painter.drawText(inner, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideMiddle, static_cast<int>(inner.width())));
}

} // namespace walkerscope::ui
