#include "app/replay/SvgRecorder.h"

#include "app/reports/Escaping.h"

#include <QPaintEngine>
#include <QPainterPath>
#include <fmt/format.h>

namespace walkerscope::replay {
namespace {

/// Rounds a coordinate to tenths of a pixel.
int tenthsOf(qreal pixels)
{
    constexpr qreal farOutside = 1e5;
    return std::isnan(pixels) ? 0 : qRound(10 * std::clamp(pixels, -farOutside, farOutside));
}

void appendTenths(std::string& text, int tenths)
{
    text += tenths < 0 ? '-' : ' ';
    text += fmt::format_int(std::abs(tenths) / 10).c_str();
    if (const int digit = std::abs(tenths) % 10; digit != 0)
        text += {'.', static_cast<char>('0' + digit)};
}

/// Returns the path in relative commands, which stay the same when a shape moves, and so compress well.
std::string pathData(const QPainterPath& path, const QTransform& transform)
{
    std::string data;
    QPoint pen;
    QPoint start;
    for (int index = 0; index < path.elementCount(); ++index) {
        const QPainterPath::Element element = path.elementAt(index);
        const QPointF exact = transform.map(QPointF(element));
        const QPoint point(tenthsOf(exact.x()), tenthsOf(exact.y()));
        if (element.isMoveTo())
            start = point;
        if (element.type != QPainterPath::CurveToDataElement)
            data += "mlc"[element.type];
        appendTenths(data, point.x() - pen.x());
        appendTenths(data, point.y() - pen.y());
        const bool isLast = index + 1 == path.elementCount();
        if (isLast || path.elementAt(index + 1).type != QPainterPath::CurveToDataElement)
            pen = point;
        if (!element.isMoveTo() && point == start && (isLast || path.elementAt(index + 1).isMoveTo()))
            data += 'z';
    }
    return data;
}

QColor colourOf(const QBrush& brush)
{
    if (!brush.gradient())
        return brush.color();
    const QColor from = brush.gradient()->stops().front().second;
    const QColor to = brush.gradient()->stops().back().second;
    return {(from.red() + to.red()) / 2, (from.green() + to.green()) / 2, (from.blue() + to.blue()) / 2,
            (from.alpha() + to.alpha()) / 2};
}

} // namespace

class SvgRecorder::Engine : public QPaintEngine {
public:
    explicit Engine(ColourNamer nameOf) : QPaintEngine(AllFeatures), m_nameOf(std::move(nameOf)) {}

    std::vector<std::string> takePieces() { return std::exchange(m_pieces, {}); }

    bool begin(QPaintDevice*) override
    {
        m_clip.clear();
        return true;
    }
    bool end() override { return true; }
    Type type() const override { return User; }

    void updateState(const QPaintEngineState& changed) override
    {
        if (changed.state().testAnyFlags(DirtyClipPath | DirtyClipRegion | DirtyClipEnabled))
            m_isClipStale = true;
    }

    void drawPath(const QPainterPath& path) override { addShape(path, painter()->brush()); }

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override
    {
        QPainterPath path;
        path.addPolygon(QList<QPointF>(points, points + count));
        path.setFillRule(mode == OddEvenMode ? Qt::OddEvenFill : Qt::WindingFill);
        if (mode != PolylineMode)
            path.closeSubpath();
        addShape(path, mode == PolylineMode ? QBrush() : painter()->brush());
    }

    void drawPixmap(const QRectF&, const QPixmap&, const QRectF&) override {}

    /// The reader may not have the font, so the text is fitted to the width that the layout allowed for.
    void drawTextItem(const QPointF& origin, const QTextItem& item) override
    {
        const QFont font = item.font();
        const QTransform transform = painter()->transform();
        std::string place;
        if (transform.type() <= QTransform::TxTranslate)
            place = fmt::format("x=\"{:.1f}\" y=\"{}\"", transform.map(origin).x(), qRound(transform.map(origin).y()));
        else
            place = fmt::format("transform=\"matrix({:.3f} {:.3f} {:.3f} {:.3f} {:.1f} {:.1f})\"", transform.m11(),
                                transform.m12(), transform.m21(), transform.m22(), transform.map(origin).x(),
                                transform.map(origin).y());
        add(fmt::format("<text {} textLength=\"{:.1f}\" lengthAdjust=\"spacingAndGlyphs\" "
                        "style=\"{}font:{} {}px '{}',{}\">{}</text>",
                        place, item.width(), paint("fill", painter()->pen().brush()), static_cast<int>(font.weight()),
                        font.pixelSize(), escapeMarkup(font.family().toStdString()),
                        font.styleHint() == QFont::Monospace ? "monospace" : "sans-serif",
                        escapeMarkup(item.text().toStdString())));
    }

private:
    /// Returns the CSS that sets "fill" or "stroke".
    std::string paint(const char* property, const QBrush& brush) const
    {
        if (brush.style() == Qt::NoBrush)
            return fmt::format("{}:none;", property);
        const QColor colour = colourOf(brush);
        const qreal alpha = colour.alphaF() * painter()->opacity();
        return fmt::format("{}:{};", property, m_nameOf(colour)) +
               (alpha < 1 ? fmt::format("{}-opacity:{:.2f};", property, alpha) : "");
    }

    std::string stroke(const QPen& pen) const
    {
        if (pen.style() == Qt::NoPen)
            return {};
        const qreal scale = pen.isCosmetic() ? 1 : std::sqrt(std::abs(painter()->transform().determinant()));
        const qreal width = pen.widthF() > 0 ? pen.widthF() * scale : 1;
        std::string css = paint("stroke", pen.brush()) + fmt::format("stroke-width:{:.3g};", width);
        if (pen.capStyle() != Qt::FlatCap)
            css += pen.capStyle() == Qt::RoundCap ? "stroke-linecap:round;" : "stroke-linecap:square;";
        css += pen.joinStyle() == Qt::RoundJoin ? "stroke-linejoin:round;" : "stroke-linejoin:bevel;";
        if (pen.style() != Qt::SolidLine) {
            css += "stroke-dasharray:";
            for (const qreal length : pen.dashPattern())
                appendTenths(css, tenthsOf(length * width));
        }
        return css;
    }

    void addShape(const QPainterPath& path, const QBrush& brush)
    {
        if (path.isEmpty())
            return;
        const bool mayHaveHoles = brush.style() != Qt::NoBrush && path.fillRule() == Qt::OddEvenFill;
        add(fmt::format("<path style=\"{}{}{}\" d=\"{}\"/>", paint("fill", brush),
                        mayHaveHoles ? "fill-rule:evenodd;" : "", stroke(painter()->pen()),
                        pathData(path, painter()->transform())));
    }

    void add(std::string element)
    {
        if (std::exchange(m_isClipStale, false)) {
            m_clip.clear();
            if (painter()->hasClipping())
                m_clip = "m0 0" + pathData(painter()->clipPath(), painter()->transform());
        }
        if (!m_clip.empty())
            element = fmt::format("<g style=\"clip-path:path('{}') view-box\">{}</g>", m_clip, element);
        m_pieces.push_back(std::move(element));
    }

    ColourNamer m_nameOf;
    std::vector<std::string> m_pieces;
    std::string m_clip; ///< The path data of the clip; empty for none.
    bool m_isClipStale = false;
};

SvgRecorder::SvgRecorder(QSize size, ColourNamer nameOf)
    : m_size(size), m_engine(std::make_unique<Engine>(std::move(nameOf)))
{
}

SvgRecorder::~SvgRecorder() = default;

std::vector<std::string> SvgRecorder::takePieces()
{
    return m_engine->takePieces();
}

QPaintEngine* SvgRecorder::paintEngine() const
{
    return m_engine.get();
}

int SvgRecorder::metric(PaintDeviceMetric metric) const
{
    constexpr int cssDotsPerInch = 96;
    constexpr qreal millimetresPerDot = 25.4 / cssDotsPerInch;
    switch (metric) {
    case PdmWidth: return m_size.width();
    case PdmHeight: return m_size.height();
    case PdmWidthMM: return qRound(m_size.width() * millimetresPerDot);
    case PdmHeightMM: return qRound(m_size.height() * millimetresPerDot);
    case PdmNumColors: return INT_MAX;
    case PdmDepth: return 32;
    case PdmDevicePixelRatio: return 1;
    case PdmDevicePixelRatioScaled: return static_cast<int>(devicePixelRatioFScale());
    default: return cssDotsPerInch;
    }
}

} // namespace walkerscope::replay
